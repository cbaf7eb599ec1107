"""Turns one data set's trained networks into the numbers that the report shows."""

import math
from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from bp.engine.network import Floats
from bp.engine.prediction import predict
from bp.study import statistics
from bp.study.contests import score_contest, speed_contest
from bp.study.estimates import Evaluation, Example, Generalisation, Outcome, Racer
from bp.study.geometry import drawable_box
from bp.study.model import Model
from bp.study.plan import DatasetPlan, Entry
from bp.study.preparation import Prepared
from bp.study.records import Networks, Race, Trained, epochs_to_goal, merged
from bp.study.replay import fit, frame_epochs, last_epoch, replay
from bp.study.scoring import answers

MAX_REPLAYED_ENTRIES = 12
MAX_SHOWN_OUTPUTS = 200


def evaluate(
    plan: DatasetPlan, prepared: Mapping[str, Prepared], blocks: Mapping[str, Trained]
) -> Evaluation:
    """`prepared` and `blocks` hold the results that the plan's entries name by path."""
    outcomes: dict[str, Outcome] = {}
    for entry in plan.entries:
        if entry.label not in outcomes:
            trained = merged([blocks[path] for path in entry.trained])
            outcomes[entry.label] = _outcome(entry, prepared[entry.prepared], trained)
    first = prepared[plan.entries[0].prepared]
    box = drawable_box(first)
    if box is not None:
        outcomes |= _with_replays(list(outcomes.values())[:MAX_REPLAYED_ENTRIES], prepared)
    racers = {label: each.racer for label, each in outcomes.items() if each.racer}
    return Evaluation(
        plan=plan,
        source=first.source,
        table=first.table,
        train_rows=first.splits[0].train,
        box=box,
        outcomes=outcomes,
        as_configured=speed_contest({label: each.costs for label, each in outcomes.items()}),
        at_best_eta=speed_contest(
            {k: racer.costs for k, racer in racers.items() if racer.best_eta}
        ),
        held_out=score_contest(outcomes),
    )


def _outcome(entry: Entry, prepared: Prepared, trained: Trained) -> Outcome:
    networks, main = trained.networks, trained.main
    solved, alive = networks.status[0] == "solved", networks.status[0] != "diverged"
    costs = epochs_to_goal(networks.status[0], networks.epochs[0])
    return Outcome(
        entry=entry,
        network=prepared.network(entry.settings),
        networks=networks,
        costs=costs,
        solved=statistics.wilson(int(solved.sum()), len(solved)),
        epochs=statistics.median(costs),
        updates=statistics.median(np.where(solved, networks.updates[0], np.inf)),
        train_score=float(main.train_score.mean()) if alive.any() else math.nan,
        train_mse=statistics.median(np.where(alive, networks.train_mse[0], np.inf)),
        validation_mse=statistics.median(np.where(alive, networks.validation_mse[0], np.inf))
        if np.isfinite(networks.validation_mse[0]).any()
        else None,
        one_class_runs=int(main.predicts_one_class.sum()),
        curve_epochs=trained.curve_epochs,
        mse_band=_band(main.mse_curve),
        validation_band=_band(main.validation_curve),
        eta_band=_band(main.eta_curve),
        held_out=_generalisation(prepared, trained),
        racer=_racer(trained.race) if trained.race else None,
        example=_example(entry, prepared, trained) if alive.any() else None,
        replays=[],
    )


def _band(curves: Floats) -> Floats:
    """A diverged run counts as infinitely bad."""
    worst_last = np.where(np.isnan(curves), np.inf, curves)
    return np.quantile(worst_last, [0.1, 0.5, 0.9], axis=0, method="inverted_cdf")


def _generalisation(prepared: Prepared, trained: Trained) -> Generalisation | None:
    rows, seeds = prepared.tested, len(trained.main.test_score)
    testing = [len(split.test) > 0 for split in prepared.splits]
    if (trained.networks.status[testing] == "diverged").all():
        return None
    labels, row_loss = prepared.table.labels[rows, 0], trained.mistakes.row_loss / seeds
    if prepared.table.info.schema.classes:
        # Seeds add no rows, so the interval is that of one network on these rows.
        score = statistics.wilson(float(len(rows) - row_loss.sum()), len(rows))
        baseline = np.bincount(labels.astype(int)).max() / len(rows)
    else:
        score, baseline = statistics.r_squared(row_loss, labels), 0.0
    return Generalisation(
        score=score,
        baseline=float(baseline),
        rows=rows,
        row_loss=row_loss,
        seed_scores=trained.main.test_score,
        first_predictions=trained.first_predictions,
        confusion=trained.mistakes.confusion / seeds,
    )


def _racer(race: Race) -> Racer:
    runs = len(race.epochs)
    return Racer(
        etas=race.etas,
        medians=np.median(race.trials, axis=1),
        solved_fractions=np.isfinite(race.trials).mean(axis=1),
        best_eta=race.best_eta,
        costs=race.epochs,
        solved=statistics.wilson(int(np.isfinite(race.epochs).sum()), runs) if runs else None,
        epochs=statistics.median(race.epochs) if runs else None,
    )


def _ranked_seeds(networks: Networks) -> list[int]:
    """Main runs from best to worst: by epochs if solved, else by error. No test row has a say."""
    costs = epochs_to_goal(networks.status[0], networks.epochs[0])
    return [int(seed) for seed in np.lexsort((networks.train_mse[0], costs))]


def _example(entry: Entry, prepared: Prepared, trained: Trained) -> Example:
    networks, table, split = trained.networks, prepared.table, prepared.splits[0]
    alive = [seed for seed in _ranked_seeds(networks) if networks.status[0, seed] != "diverged"]
    seed, network = alive[(len(alive) - 1) // 2], prepared.network(entry.settings)
    parameters, encoder = trained.main.parameters[seed : seed + 1], split.encoder
    rows = split.train[:: math.ceil(len(split.train) / MAX_SHOWN_OUTPUTS)]
    [outputs] = predict(network, parameters, encoder.inputs(table.values[rows]))
    return Example(
        seed=seed,
        parameters=parameters[0],
        model=Model(encoder, network, parameters[0]).to_bytes(),
        rows=rows,
        outputs=outputs if encoder.schema.classes else encoder.numbers(outputs)[:, None],
        unlabelled=answers(
            network, parameters, encoder, table.values[np.isnan(table.labels[:, 0])]
        )[0],
        fit=fit(prepared, entry.settings, networks, seed),
    )


def _with_replays(outcomes: list[Outcome], prepared: Mapping[str, Prepared]) -> dict[str, Outcome]:
    """All replays share one list of epochs, so that one slider moves them together."""
    seeds = {each.label: _seeds_to_replay(each) for each in outcomes}
    epochs = frame_epochs(max(last_epoch(o.networks, s) for o in outcomes for s in seeds[o.label]))
    return {
        each.label: replace(
            each,
            replays=[
                replay(
                    prepared[each.entry.prepared], each.entry.settings, each.networks, seed, epochs
                )
                for seed in seeds[each.label]
            ],
        )
        for each in outcomes
    }


def _seeds_to_replay(outcome: Outcome) -> list[int]:
    """The median run, and a failure beside it if it succeeded. If all diverged, the last."""
    worst = _ranked_seeds(outcome.networks)[-1]
    if outcome.example is None:
        return [worst]
    median = outcome.example.seed
    only_worst_failed = math.isfinite(outcome.costs[median]) and math.isinf(outcome.costs[worst])
    return [median, worst] if only_worst_failed else [median]
