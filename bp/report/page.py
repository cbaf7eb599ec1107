"""Renders the one HTML file."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from bp.report import numbers, replays, tabulation
from bp.report.artifacts import Figures
from bp.report.equations import described, equations
from bp.report.findings import findings
from bp.report.messages import Translator
from bp.report.palette import CLASS_COLOURS, styles_for
from bp.report.reading import account
from bp.report.splitting import protocols
from bp.report.take_away import advice, model_files
from bp.report.weight_tables import weight_tables
from bp.study.evaluate.estimates import Evaluation
from bp.study.plan.jobs import ReportMetadata

# Larger downloads link to the file beside the page.
MAX_EMBEDDED_CHARACTERS = 200_000


def figure_path(evaluation: Evaluation, figure: str, number: int) -> str:
    return f"figures/{evaluation.plan.name}-{figure}-{number}.svg"


def render(
    metadata: ReportMetadata,
    evaluations: Sequence[Evaluation],
    figures: Sequence[Figures],
    downloads: Mapping[str, str],
) -> str:
    translate = Translator(metadata.style.language)
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"data_url": _data_url, "path": replays.path, "brief": numbers.brief}
    environment.globals |= {
        "translate": translate,
        "tables": tabulation,
        "styles": styles_for(metadata.style.variants),
        "class_colours": CLASS_COLOURS,
        "side": replays.SIDE,
        "account": account,
        "advice": advice,
        "model_files": model_files,
        "figure_path": figure_path,
        "findings": findings,
        "omitted": _omitted,
        "protocols": protocols,
        "scene": replays.scene,
        "weights": weight_tables,
    }
    return environment.get_template("page.html").render(
        metadata=metadata,
        datasets=list(zip(evaluations, figures, strict=True)),
        rules=_rules(evaluations, translate),
        downloads={
            name: text if len(text) <= MAX_EMBEDDED_CHARACTERS else None
            for name, text in downloads.items()
        },
    )


def _omitted(evaluation: Evaluation, shown: Iterable[Iterable[str]]) -> list[str]:
    """The entries that are in none of the lists of labels."""
    labels = set(chain.from_iterable(shown))
    return [label for label in evaluation.outcomes if label not in labels]


def _data_url(text: str, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(text.encode()).decode()}"


def _rules(
    evaluations: Sequence[Evaluation], translate: Translator
) -> dict[tuple[str, tuple[Markup, ...]], dict[str, list[str]]]:
    """For each variant and its equations, each set of settings and the data sets it was used on."""
    rules: dict[tuple[str, tuple[Markup, ...]], dict[str, list[str]]] = {}
    for evaluation in evaluations:
        for outcome in evaluation.outcomes.values():
            uses = rules.setdefault((outcome.entry.variant, equations(outcome)), {})
            names = uses.setdefault(described(outcome, translate), [])
            if evaluation.plan.name not in names:
                names.append(evaluation.plan.name)
    return rules
