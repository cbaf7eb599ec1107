"""From command-line arguments to a plan. Everything that can be refused is refused here."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec.structs import replace

from bp.config.composition import Composition, compose
from bp.config.config_files import choices
from bp.config.options import Options, table_name
from bp.config.overrides import parse, unquoted
from bp.errors import InputError
from bp.languages import Language, Text, in_language
from bp.storage.cache_keys import result_path, versions
from bp.study.plan.cases import Case, options_of, resolve
from bp.study.plan.entries import entries_for
from bp.study.plan.jobs import (
    DatasetPlan,
    Plan,
    Preparation,
    ReportMetadata,
    ReportStyle,
    TrainingJob,
)
from bp.study.plan.quoting import quoted
from bp.validation import unknown_name, validated

MAX_NETWORKS = 2_000_000


def make_plan(arguments: Sequence[str], launcher: str, folders: Sequence[Path] = ()) -> Plan:
    """`launcher` starts the command that the report quotes; tables are also sought in `folders`."""
    composition = compose(overrides := parse(arguments))
    options = options_of(composition.points[0][1])
    cases = resolve(composition, folders)
    networks = sum(case.settings.seeds * case.dataset.splits for case in cases)
    if networks > MAX_NETWORKS:
        raise InputError(
            f"seeds: the study would train {networks:,} networks; the limit is {MAX_NETWORKS:,}"
        )

    # A comparison of something that the command line has taken out is passed over.
    if not any(each.key.startswith(("variant", "dataset", "table")) for each in overrides):
        _check_names(options, cases)

    asked_to_race = not composition.chosen.isdisjoint({"race", "race_etas"})
    sweeps_eta = any(key.rpartition(".")[2] == "eta" for key in cases[0].point)

    preparations: dict[str, Preparation] = {}
    trainings: dict[str, TrainingJob] = {}
    evaluations = {}
    for name in dict.fromkeys(case.dataset_name for case in cases):
        own = [case for case in cases if case.dataset_name == name]
        wanted = own[0].dataset.source.textbook or asked_to_race
        races = options.race and wanted and not sweeps_eta
        entries = entries_for(own, sorted({*options.race_etas}) * races, preparations, trainings)
        dataset = DatasetPlan(
            name=name,
            origin=own[0].dataset.source.file or f"builtin: {own[0].dataset.source.builtin}",
            sha256=own[0].dataset.sha256,
            textbook=own[0].dataset.source.textbook,
            entries=entries,
            skipped=tuple(
                v
                for v in options.variants
                if v not in (*own[0].dataset.source.skip, *(c.variant for c in own))
            ),
        )
        evaluations[result_path("evaluate", name, dataset)] = dataset
    for key in ["race_etas", *["race"] * options.race]:
        if key in composition.overridden and not any(job.race_etas for job in trainings.values()):
            raise InputError(
                f"{key} would change nothing: it needs race=true, a goal_mse and no sweep of eta"
            )

    language, sources = options.language, {case.dataset_name: case.dataset.source for case in cases}
    own_table = options.table and table_name(options.table)
    metadata = ReportMetadata(
        name=options.name or composition.experiment or own_table or "default",
        named=options.name is not None,
        question=in_language(options.question, language),
        comparisons=options.comparisons,
        playground=options.playground,
        descriptions={
            name: in_language(each.about, language) or "" for name, each in sources.items()
        },
        style=ReportStyle(
            language,
            tuple(dict.fromkeys(options.figures)),
            tuple(dict.fromkeys(options.figure_formats)),
            _titles(
                {name: _title_of(name, keys) for name, keys in options.variants.items()}, language
            ),
            _titles({name: each.title for name, each in sources.items()}, language),
        ),
        command=" ".join([launcher, *(quoted(unquoted(word)) for word in arguments)]),
        config=_config_text(composition, cases),
        versions=versions(),
    )
    plots = {}
    for path, dataset in evaluations.items():
        # Another data set's title is no reason to draw this one again.
        style = replace(metadata.style, datasets={"": metadata.style.datasets[dataset.name]})
        plots[result_path("plot", dataset.name, path, style)] = path
    return Plan(
        metadata=metadata,
        preparations=preparations,
        trainings=trainings,
        evaluations=evaluations,
        plots=plots,
        report=result_path("report", metadata.name, metadata, list(plots)),
    )


def _check_names(options: Options, cases: Sequence[Case]) -> None:
    variants = [name for case in cases for name in case.dataset.source.skip]
    for each in options.comparisons:
        variants += filter(None, (*each.of, each.against))
        for name in set(each.datasets) - options.datasets.keys():
            raise unknown_name("data set in comparisons", name, options.datasets)
    for name in variants:
        if name not in (*options.variants, *choices("variant")):
            raise unknown_name("variant in comparisons or skip", name, options.variants)


class _Titled(msgspec.Struct):
    title: Text


def _title_of(variant: str, keys: Mapping[str, Any]) -> Text:
    return validated(_Titled, {"title": keys.get("title")}, f"variants.{variant}.").title


def _titles(given: Mapping[str, Text], language: Language) -> dict[str, str | None]:
    """A title that a copied file has made ambiguous is dropped."""
    titles = {key: in_language(text, language) for key, text in given.items()}
    counts = Counter(titles.values())
    return {key: title if counts[title] == 1 else None for key, title in titles.items()}


def _config_text(composition: Composition, cases: Sequence[Case]) -> str:
    """The composed config, then what each variant's settings came to where they differ from it."""
    base, resolved = composition.base, dict[str, Any]()
    for case in cases:
        if case.point == cases[0].point:
            keys = json.loads(msgspec.json.encode(case.settings))
            keys |= keys.pop("rule_keys")
            given = base | base["variants"][case.variant]
            changed = {key: keys[key] for key in keys if key in given and keys[key] != given[key]}
            facts = {"sha256": case.dataset.sha256, "protocol": case.dataset.source.protocol}
            own = resolved.setdefault(case.dataset_name, facts)
            own.setdefault("variants", {})[case.variant] = changed
    config = base | {"resolved": resolved}
    return yaml.safe_dump(config, allow_unicode=True, sort_keys=False, default_flow_style=None)
