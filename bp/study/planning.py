"""From command-line arguments to a plan. Everything that can be refused is refused here."""

import json
import shlex
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec.structs import replace

from bp.engine.network import check_room
from bp.errors import InputError
from bp.study.addresses import address, versions
from bp.study.composition import Composition, compose
from bp.study.datasets import table_name
from bp.study.overrides import parse
from bp.study.plan import About, DatasetPlan, Entry, Look, Plan, Preparation, TrainingJob
from bp.study.records import RACE_TRIAL_SEEDS
from bp.study.resolution import Case, options_of, resolve

MAX_NETWORKS = 2_000_000
# Limits on one training job. They do not depend on the machine, so neither do the jobs.
MAX_JOB_SEEDS, MAX_JOB_WORK, MAX_JOB_NUMBERS = 512, 2e12, 10_000_000
LAYOUTS = ("networks", "units")


def make_plan(arguments: Sequence[str], launcher: str, folders: Sequence[Path] = ()) -> Plan:
    """`launcher` starts the command that the report quotes; tables are also sought in `folders`."""
    overrides = parse(arguments)
    composition = compose(overrides)
    options = options_of(composition.points[0][1])
    cases = resolve(composition, overrides, folders)
    networks = sum(case.settings.seeds * case.dataset.splits for case in cases)
    if networks > MAX_NETWORKS:
        raise InputError(
            f"seeds: the study would train {networks:,} networks; the limit is {MAX_NETWORKS:,}"
        )

    asked_to_race = not composition.chosen.isdisjoint({"race", "race_etas"})
    sweeps_eta = any(key.rpartition(".")[2] == "eta" for key in cases[0].point)

    preparations: dict[str, Preparation] = {}
    trainings: dict[str, TrainingJob] = {}
    evaluations = {}
    for name in dict.fromkeys(case.dataset_name for case in cases):
        own = [case for case in cases if case.dataset_name == name]
        wanted = own[0].dataset.source.textbook or asked_to_race
        races = options.race and wanted and not sweeps_eta
        entries = _entries(own, sorted({*options.race_etas}) * races, preparations, trainings)
        dataset = DatasetPlan(
            name=name,
            origin=own[0].dataset.source.file or f"builtin: {own[0].dataset.source.builtin}",
            sha256=own[0].dataset.sha256,
            textbook=own[0].dataset.source.textbook,
            entries=entries,
            skipped=tuple(v for v in options.variants if all(c.variant != v for c in own)),
        )
        evaluations[address("evaluate", name, dataset)] = dataset
    for key in ["race_etas", *["race"] * options.race]:
        if key in overrides and not any(job.race_etas for job in trainings.values()):
            raise InputError(
                f"{key} would change nothing: it needs race=true, a goal_mse and no sweep of eta"
            )

    question = options.question
    own_table = options.table and table_name(options.table)
    about = About(
        name=options.name or composition.experiment or own_table or "default",
        question=question.get(options.language) if isinstance(question, dict) else question,
        look=Look(options.language, tuple(dict.fromkeys(options.figures)), tuple(options.variants)),
        command=" ".join([launcher, *map(shlex.quote, arguments)]),
        config=_config_text(composition, cases),
        versions=versions(),
    )
    plots = {
        address("plot", dataset.name, path, about.look): path
        for path, dataset in evaluations.items()
    }
    return Plan(
        about=about,
        compilations={address("compile", layout): layout for layout in LAYOUTS},
        preparations=preparations,
        trainings=trainings,
        evaluations=evaluations,
        plots=plots,
        report=address("report", about.name, about, list(plots)),
    )


def _entries(
    cases: Sequence[Case],
    race_etas: Sequence[float],
    preparations: dict[str, Preparation],
    trainings: dict[str, TrainingJob],
) -> tuple[Entry, ...]:
    """One data set's entries. Their jobs are added to `preparations` and `trainings`."""
    entries, jobs_of = [], {}
    for case in cases:
        source = replace(case.dataset.source, file=None, textbook=False)
        preparation = Preparation(case.dataset.path, source, case.settings.seed)
        prepared = address("prepare", case.dataset_name, preparation)
        preparations[prepared] = preparation
        # Points that leave a variant unchanged share its jobs. Only the first point races.
        identity = case.variant, prepared, repr(case.settings.in_effect())
        if identity not in jobs_of:
            races = case.point == cases[0].point and case.settings.goal_mse > 0
            jobs_of[identity] = _jobs(case, prepared, tuple(race_etas) * races)
            trainings |= jobs_of[identity]
        entry = Entry(
            variant=case.variant,
            point={key: _shown(value) for key, value in case.point.items()},
            label=case.variant,
            settings=case.settings,
            prepared=prepared,
            trained=tuple(jobs_of[identity]),
        )
        entries.append(entry)
    return tuple(replace(entry, label=_label(entry, entries)) for entry in entries)


def _label(entry: Entry, entries: Sequence[Entry]) -> str:
    """The variant, and those swept keys that tell this entry's jobs from its others."""
    siblings = [other for other in entries if other.variant == entry.variant]

    def matters(key: str) -> bool:
        def rest(other: Entry) -> str:
            return repr({k: value for k, value in other.point.items() if k != key})

        groups = groupby(sorted(siblings, key=rest), key=rest)
        return any(len({other.trained for other in group}) > 1 for _, group in groups)

    setting = entry.describe(filter(matters, entry.point))
    return f"{entry.variant} ({setting})" if setting else entry.variant


def _jobs(case: Case, prepared: str, race_etas: tuple[float, ...]) -> dict[str, TrainingJob]:
    settings, dataset = case.settings, case.dataset
    work = float(case.network.size * dataset.rows * settings.max_epochs * dataset.splits)
    predictions = dataset.table.reading.rows * case.network.sizes[-1]
    numbers = max(predictions, (case.network.size + 400) * dataset.splits)
    block = int(min(MAX_JOB_SEEDS, MAX_JOB_WORK / work, MAX_JOB_NUMBERS / numbers))
    block = max(block, -(-32 // dataset.splits) if case.network.size < 500 else 1)
    racing = len(race_etas) * RACE_TRIAL_SEEDS
    check_room(case.network, racing, "set race=false, or lower hidden")
    jobs = {}
    for first in range(0, settings.seeds, block):
        stop, etas = min(first + block, settings.seeds), race_etas if first == 0 else ()
        name = f"{case.dataset_name}.{case.variant}"
        # Only the race depends on `seeds`, so asking for more keeps the other whole blocks.
        addressed = (settings if etas else replace(settings, seeds=1)).in_effect()
        path = address("train", name, prepared, addressed, first, stop, etas)
        runs = f", runs {first} to {stop - 1}" if block < settings.seeds else ""
        jobs[path] = TrainingJob(
            title=f"{case.variant} on {case.dataset_name}{runs}",
            prepared=prepared,
            settings=settings,
            first=first,
            stop=stop,
            race_etas=etas,
            work=work * (stop - first + bool(etas) * racing / dataset.splits),
        )
    return jobs


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def _config_text(composition: Composition, cases: Sequence[Case]) -> str:
    """The composed config, then what each variant's settings came to where they differ from it."""
    base, resolved = composition.base, dict[str, Any]()
    for case in cases:
        if case.point == cases[0].point:
            keys = json.loads(msgspec.json.encode(case.settings))
            given = base | base["variants"][case.variant]
            changed = {key: keys[key] for key in keys if key in given and keys[key] != given[key]}
            own = resolved.setdefault(case.dataset_name, {"protocol": case.dataset.source.protocol})
            own.setdefault("variants", {})[case.variant] = changed
    used = {name: keys for name, keys in base["datasets"].items() if name in resolved}
    config = base | {"datasets": used, "resolved": resolved}
    return yaml.safe_dump(config, allow_unicode=True, sort_keys=False, default_flow_style=None)
