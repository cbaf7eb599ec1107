"""Renders the one HTML file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from bp.report import embedding, numbers, phrases, player, tabulation
from bp.report.answers import answers
from bp.report.artifacts import Figures, Panel
from bp.report.equations import described, equations
from bp.report.findings import findings
from bp.report.messages import Translator
from bp.report.palette import styles_for
from bp.report.reading import account
from bp.report.splitting import protocols
from bp.report.take_away import advice, model_files
from bp.report.weight_tables import weight_tables
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Evaluation
from bp.study.plan.jobs import ReportMetadata

# With more panels or table rows than this, the page opens with them folded away.
MAX_OPEN_PANELS, MAX_OPEN_ROWS = 36, 16
SMALL_PANEL = 3.0


@dataclass(frozen=True)
class Section:
    """What the page says and shows about one data set."""

    evaluation: Evaluation
    words: Wording
    #: The headline, and any further answers to the question.
    answers: list[str]
    findings: list[str]
    #: The figure beside the headline, by name, and those of its panels that are shown there.
    lead: tuple[str, list[Panel]] | None
    figures: Figures

    def omitted(self, shown: Iterable[Iterable[str]]) -> list[str]:
        """The entries that are in none of the lists of labels."""
        labels = set(chain.from_iterable(shown))
        return [label for label in self.evaluation.outcomes if label not in labels]


def _section(metadata: ReportMetadata, evaluation: Evaluation, figures: Figures) -> Section:
    words = Wording.of(evaluation, metadata.style)
    found = answers(evaluation, metadata.comparisons, words)
    headline, texts, lead = found[0], [each.text for each in found], None
    if name := headline.figure if headline.figure in figures else next(iter(figures), None):
        # A lone data set has room for two small panels.
        room = 2 if len(metadata.descriptions) == 1 and figures[name][0].width <= SMALL_PANEL else 1
        showing = [p for k in headline.labels for p in figures[name] if k in p.entries]
        unique = list({panel.file_name: panel for panel in showing or figures[name]}.values())
        lead = name, unique[: 1 if name == "sweep" else room]
        figures = {key: panels for key, panels in figures.items() if panels != lead[1]}
    further = [text for text in findings(evaluation, words) if text not in texts]
    return Section(evaluation, words, texts, further, lead, figures)


def render(
    metadata: ReportMetadata,
    evaluations: Sequence[Evaluation],
    figures: Sequence[Figures],
    downloads: Mapping[str, bytes],
) -> str:
    sections = [_section(metadata, *pair) for pair in zip(evaluations, figures, strict=True)]
    styles = styles_for(list(metadata.style.variants))
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "data_url": embedding.data_url,
        "brief": numbers.brief,
        "unbroken": _unbroken,
    }
    environment.globals |= {
        "translate": Translator(metadata.style.language),
        "tables": tabulation,
        "styles": styles,
        "account": account,
        "advice": advice,
        "model_files": model_files,
        "protocols": protocols,
        "weights": weight_tables,
        "which_eta": phrases.which_eta,
    }
    return environment.get_template("page.html").render(
        metadata=metadata,
        sections=sections,
        few_figures=sum(len(own) for each in figures for own in each.values()) <= MAX_OPEN_PANELS,
        most_open_rows=MAX_OPEN_ROWS,
        player=player.player([(each.evaluation, each.words) for each in sections], styles),
        rules=_rules(sections),
        downloads={name: embedding.download(content) for name, content in downloads.items()},
    )


def _unbroken(text: str) -> Markup:
    """Keeps a setting such as η = 0.1 on one line."""
    return Markup(
        re.sub(r"\w = [\d.e-]*\d", r'<span class="unbroken">\g<0></span>', str(escape(text)))
    )


def _rules(
    sections: Sequence[Section],
) -> dict[tuple[str, tuple[Markup, ...]], dict[str, list[str]]]:
    """For each variant and its equations, each set of settings and the data sets it was used on."""
    rules: dict[tuple[str, tuple[Markup, ...]], dict[str, list[str]]] = {}
    for section in sections:
        for outcome in section.evaluation.outcomes.values():
            uses = rules.setdefault((outcome.entry.variant, equations(outcome)), {})
            names = uses.setdefault(described(outcome, section.words), [])
            if section.words.dataset not in names:
                names.append(section.words.dataset)
    return rules
