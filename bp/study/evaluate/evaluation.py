"""Turns one data set's trained networks into the numbers that the report shows."""

import math
from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from bp.arrays import Floats
from bp.engine.prediction import predict
from bp.storage.model_file import SavedModel
from bp.study.evaluate import statistics
from bp.study.evaluate.comparisons import (
    compare_reliability,
    compare_scores,
    compare_speeds,
    measure_of_speed,
)
from bp.study.evaluate.estimates import (
    Evaluation,
    Example,
    Outcome,
    Pace,
    RaceResult,
    deciding_comparison,
)
from bp.study.evaluate.generalisation import generalisation
from bp.study.evaluate.geometry import drawable_box
from bp.study.evaluate.hidden_units import fit, needs_a_hidden_layer, representation
from bp.study.evaluate.history import History
from bp.study.evaluate.replay import frames_for, replay
from bp.study.evaluate.surface import error_surface
from bp.study.evaluate.thinning import subsample
from bp.study.evaluate.verdict import decide
from bp.study.plan.jobs import DatasetPlan, Entry
from bp.study.train.preparation import Prepared
from bp.study.train.results import Networks, Race, Trained, epochs_to_goal, merged
from bp.study.train.scoring import predict_labels

MAX_FEATURED = 16
MAX_SHOWN_OUTPUTS = 200


def evaluate(
    plan: DatasetPlan, prepared: Mapping[str, Prepared], blocks: Mapping[str, Trained]
) -> Evaluation:
    """`prepared` and `blocks` hold the results that the plan's entries name by path."""
    histories, outcomes = {}, dict[str, Outcome]()
    for entry in plan.entries:
        if (label := entry.label) not in outcomes:
            trained = merged([blocks[path] for path in entry.trained])
            histories[label] = History(prepared[entry.prepared], entry.settings, trained)
            outcomes[label] = _outcome(plan.name, entry, histories[label])
    outcomes |= _racing_without_eta(list(outcomes.values()))
    settings = [each.entry.settings for each in outcomes.values()]
    aims_at_goal = all(each.goal_mse > 0 and not each.early_stopping for each in settings)
    measure = measure_of_speed(outcomes.values())
    as_configured, at_best_eta = (
        compare_speeds(
            {
                label: pace.costs(measure)
                for label, each in outcomes.items()
                if (pace := each.pace_at(best_eta=best_eta))
            }
        )
        for best_eta in (False, True)
    )
    scores = compare_scores({k: each.held_out for k, each in outcomes.items() if each.held_out})
    speed = deciding_comparison(plan, as_configured, at_best_eta)
    verdict = decide(outcomes, speed, scores, aims_at_goal=aims_at_goal, textbook=plan.textbook)
    featured = subsample(list(outcomes), MAX_FEATURED, verdict.labels if verdict else [])
    first = prepared[plan.entries[0].prepared]
    if (box := drawable_box(first)) is not None:
        outcomes = _with_replays(outcomes, histories, box)
    return Evaluation(
        plan=plan,
        table=first.table,
        box=box,
        outcomes=outcomes,
        as_configured=as_configured,
        at_best_eta=at_best_eta,
        measure=measure,
        reliability=compare_reliability(
            {k: np.isfinite(each.pace.epochs) for k, each in outcomes.items()}
        ),
        held_out=scores,
        needs_a_hidden_layer=needs_a_hidden_layer(first),
        surface=error_surface({label: histories[label] for label in featured}),
        aims_at_goal=aims_at_goal,
        verdict=verdict,
        featured=featured,
    )


def _outcome(name: str, entry: Entry, history: History) -> Outcome:
    prepared, trained = history.prepared, history.trained
    networks, main, main_split = trained.networks, trained.main, prepared.splits[0]
    solved, alive = networks.status[0] == "solved", networks.status[0] != "diverged"
    epochs = epochs_to_goal(networks.status[0], networks.epochs[0])
    epoch_operations = networks.operations[0] / networks.epochs[0]
    return Outcome(
        entry=entry,
        source=prepared.source,
        train_rows=main_split.train,
        validation_rows=len(main_split.train) - len(prepared.learned(main_split, entry.settings)),
        network=history.network,
        networks=networks,
        pace=_pace(float(networks.eta[0, 0]), epochs, epochs * epoch_operations),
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
        held_out=generalisation(prepared, trained),
        race=_race_result(trained.race, epoch_operations[0]) if trained.race else None,
        example=_example(name, history) if alive.any() else None,
        replays=[],
    )


def _band(curves: Floats) -> Floats:
    """A diverged run counts as infinitely bad."""
    worst_last = np.where(np.isnan(curves), np.inf, curves)
    low, high = np.quantile(worst_last, [0.1, 0.9], axis=0, method="inverted_cdf")
    return np.array([low, statistics.median_cost(worst_last, axis=0), high])


def _pace(eta: float, epochs: Floats, operations: Floats) -> Pace:
    return Pace(
        eta=eta,
        epochs=epochs,
        operations=operations,
        solved=statistics.proportion(np.isfinite(epochs).mean(), len(epochs)),
        median_epochs=statistics.median(epochs),
        median_operations=statistics.median(operations),
    )


def _race_result(race: Race, epoch_operations: float) -> RaceResult:
    best = race.best_eta
    return RaceResult(
        etas=race.etas,
        medians=statistics.median_cost(race.trials),
        solved_fractions=np.isfinite(race.trials).mean(axis=1),
        best=_pace(best, race.epochs, race.epochs * epoch_operations) if best else None,
    )


def _racing_without_eta(outcomes: list[Outcome]) -> dict[str, Outcome]:
    """A rule that has no η enters the race as it is."""
    points = [each.entry.point for each in outcomes if each.race]
    no_trials = np.empty(0)
    return {
        each.label: replace(
            each,
            race=RaceResult(etas=(), medians=no_trials, solved_fractions=no_trials, best=each.pace),
        )
        for each in outcomes
        if math.isnan(each.pace.eta) and each.entry.point in points
    }


def _ranked_seeds(networks: Networks) -> list[int]:
    """Main runs from best to worst: by epochs if solved, else by error. No test row has a say."""
    costs = epochs_to_goal(networks.status[0], networks.epochs[0])
    return [int(seed) for seed in np.lexsort((networks.train_mse[0], costs))]


def _example(name: str, history: History) -> Example:
    prepared, trained = history.prepared, history.trained
    networks, table, split = trained.networks, prepared.table, prepared.splits[0]
    alive = [seed for seed in _ranked_seeds(networks) if networks.status[0, seed] != "diverged"]
    seed, network = alive[(len(alive) - 1) // 2], history.network
    parameters, encoder = trained.main.parameters[seed : seed + 1], split.encoder
    rows = split.train[:: math.ceil(len(split.train) / MAX_SHOWN_OUTPUTS)]
    [outputs] = predict(network, parameters, encoder.inputs(table.values[rows]))
    return Example(
        seed=seed,
        parameters=parameters[0],
        encoder=encoder,
        model=SavedModel(name, encoder, network, parameters[0]).to_bytes(),
        rows=rows,
        outputs=outputs if encoder.schema.classes else encoder.numbers(outputs),
        unlabelled=predict_labels(
            network, parameters, encoder, table.values[np.isnan(table.labels[:, 0])]
        )[0],
        fit=fit(history, seed),
        representation=representation(history, seed),
    )


def _with_replays(
    outcomes: Mapping[str, Outcome], histories: Mapping[str, History], box: Floats
) -> dict[str, Outcome]:
    seeds = {label: _seeds_to_replay(each) for label, each in outcomes.items()}
    frames = frames_for(sum(map(len, seeds.values())))
    return {
        label: replace(
            each, replays=[replay(histories[label], seed, box, frames) for seed in seeds[label]]
        )
        for label, each in outcomes.items()
    }


def _seeds_to_replay(outcome: Outcome) -> list[int]:
    """The median run, and a failure beside it if it succeeded. If all diverged, the last."""
    worst = _ranked_seeds(outcome.networks)[-1]
    if outcome.example is None:
        return [worst]
    median, epochs = outcome.example.seed, outcome.pace.epochs
    only_worst_failed = math.isfinite(epochs[median]) and math.isinf(epochs[worst])
    return [median, worst] if only_worst_failed else [median]
