"""One data set's entries, and the jobs that they are split into."""

import inspect
import json
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from bp.engine.initialisation import check_room
from bp.storage.cache_keys import result_path, rule_digest
from bp.study.plan.cases import Case
from bp.study.plan.jobs import Entry, Preparation, TrainingJob
from bp.study.train.results import RACE_TRIAL_SEEDS

# Limits on one training job. They do not depend on the machine, so neither do the jobs.
MAX_JOB_SEEDS, MAX_JOB_WORK, MAX_JOB_NUMBERS = 512, 2e12, 10_000_000
CURVE_NUMBERS = 400
# Networks this small train many at once for the price of one, so a job gets at least that many.
SMALL_NETWORK, AT_ONCE = 500, 32


def entries_for(
    cases: Sequence[Case],
    race_etas: Sequence[float],
    preparations: dict[str, Preparation],
    trainings: dict[str, TrainingJob],
) -> tuple[Entry, ...]:
    """One data set's entries. Their jobs are added to `preparations` and `trainings`."""
    entries, jobs_of = [], {}
    for case in cases:
        source = case.dataset.source.for_preparing
        preparation = Preparation(case.dataset.path, source, case.settings.seed)
        prepared = result_path("prepare", case.dataset_name, preparation)
        preparations[prepared] = preparation
        # Points that leave a variant unchanged share its jobs. Only the first point races.
        identity = case.variant, prepared, repr(case.settings.in_effect())
        if identity not in jobs_of:
            races = case.point == cases[0].point and case.settings.goal_mse > 0
            races = races and case.settings.uses("eta")
            jobs_of[identity] = _jobs(case, prepared, tuple(race_etas) * races)
            trainings |= jobs_of[identity]
        entry = Entry(
            variant=case.variant,
            point={key: _shown(value) for key, value in case.point.items()},
            settings=case.settings,
            equations=(inspect.getdoc(case.settings.rule_function) or "").partition("\n\n")[0],
            prepared=prepared,
            trained=tuple(jobs_of[identity]),
        )
        entries.append(entry)
    return tuple(replace(entry, varied=_varied(entry, entries)) for entry in entries)


def _varied(entry: Entry, entries: Sequence[Entry]) -> tuple[str, ...]:
    """The swept keys that tell this entry's jobs from the variant's others."""
    siblings = [other for other in entries if other.variant == entry.variant]

    def matters(key: str) -> bool:
        def rest(other: Entry) -> str:
            return repr({k: value for k, value in other.point.items() if k != key})

        groups = groupby(sorted(siblings, key=rest), key=rest)
        return any(len({other.trained for other in group}) > 1 for _, group in groups)

    return tuple(filter(matters, entry.point))


def _jobs(case: Case, prepared: str, race_etas: tuple[float, ...]) -> dict[str, TrainingJob]:
    settings, dataset = case.settings, case.dataset
    work = float(
        sum(case.network.connections) * dataset.rows * settings.max_epochs * dataset.splits
    )
    predictions = len(dataset.table.labels) * case.network.sizes[-1]
    numbers = max(predictions, (case.network.size + CURVE_NUMBERS) * dataset.splits)
    block = int(min(MAX_JOB_SEEDS, MAX_JOB_WORK / work, MAX_JOB_NUMBERS / numbers))
    block = max(
        block, -(-AT_ONCE // dataset.splits) if sum(case.network.connections) < SMALL_NETWORK else 1
    )
    racing = len(race_etas) * RACE_TRIAL_SEEDS
    check_room(case.network, racing, "set race=false, or lower hidden")
    jobs, rule = {}, rule_digest(settings)
    for first in range(0, settings.seeds, block):
        stop, etas = min(first + block, settings.seeds), race_etas if first == 0 else ()
        name, explains = (
            f"{case.dataset_name}.{case.variant}",
            first == 0 and not dataset.source.textbook,
        )
        # Only the race depends on `seeds`, so asking for more keeps the other whole blocks.
        keys = (settings if etas else replace(settings, seeds=1)).in_effect()
        path = result_path("train", name, prepared, keys, rule, first, stop, etas, explains)
        runs = f", runs {first} to {stop - 1}" if block < settings.seeds else ""
        jobs[path] = TrainingJob(
            title=f"{case.variant} on {case.dataset_name}{runs}",
            prepared=prepared,
            settings=settings,
            rule=rule,
            first=first,
            stop=stop,
            race_etas=etas,
            explains=explains,
            work=work * (stop - first + bool(etas) * racing / dataset.splits),
        )
    return jobs


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
