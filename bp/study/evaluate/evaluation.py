"""Turns one data set's trained networks into the numbers that the report shows."""

import math
from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from bp.arrays import Floats
from bp.engine.prediction import predict
from bp.storage.model_file import SavedModel
from bp.study.evaluate import statistics
from bp.study.evaluate.comparisons import compare_scores, compare_speeds
from bp.study.evaluate.estimates import (
    Evaluation,
    Example,
    Outcome,
    RaceResult,
    deciding_comparison,
)
from bp.study.evaluate.generalisation import generalisation
from bp.study.evaluate.geometry import drawable_box
from bp.study.evaluate.replay import fit, last_epoch, replay, slider_stops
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
    outcomes: dict[str, Outcome] = {}
    for entry in plan.entries:
        if entry.label not in outcomes:
            trained = merged([blocks[path] for path in entry.trained])
            outcomes[entry.label] = _outcome(plan.name, entry, prepared[entry.prepared], trained)
    settings = [each.entry.settings for each in outcomes.values()]
    aims_at_goal = all(each.goal_mse > 0 and not each.early_stopping for each in settings)
    raced = {k: each.race.costs for k, each in outcomes.items() if each.race}
    as_configured = compare_speeds({label: each.costs for label, each in outcomes.items()})
    at_best_eta = compare_speeds({label: costs for label, costs in raced.items() if len(costs)})
    scores = compare_scores({k: each.held_out for k, each in outcomes.items() if each.held_out})
    speed = deciding_comparison(plan, as_configured, at_best_eta)
    verdict = decide(outcomes, speed, scores, aims_at_goal=aims_at_goal, textbook=plan.textbook)
    featured = subsample(list(outcomes), MAX_FEATURED, verdict.labels if verdict else [])
    first = prepared[plan.entries[0].prepared]
    box = drawable_box(first)
    if box is not None:
        outcomes |= _with_replays([outcomes[label] for label in featured], prepared)
    return Evaluation(
        plan=plan,
        table=first.table,
        box=box,
        outcomes=outcomes,
        as_configured=as_configured,
        at_best_eta=at_best_eta,
        held_out=scores,
        aims_at_goal=aims_at_goal,
        verdict=verdict,
        featured=featured,
    )


def _outcome(name: str, entry: Entry, prepared: Prepared, trained: Trained) -> Outcome:
    networks, main, main_split = trained.networks, trained.main, prepared.splits[0]
    solved, alive = networks.status[0] == "solved", networks.status[0] != "diverged"
    costs = epochs_to_goal(networks.status[0], networks.epochs[0])
    return Outcome(
        entry=entry,
        source=prepared.source,
        train_rows=main_split.train,
        validation_rows=len(main_split.train) - len(prepared.learned(main_split, entry.settings)),
        network=prepared.network(entry.settings),
        networks=networks,
        costs=costs,
        solved=statistics.proportion(solved.mean(), len(solved)),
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
        held_out=generalisation(prepared, trained),
        race=_race_result(trained.race) if trained.race else None,
        example=_example(name, entry, prepared, trained) if alive.any() else None,
        replays=[],
    )


def _band(curves: Floats) -> Floats:
    """A diverged run counts as infinitely bad."""
    worst_last = np.where(np.isnan(curves), np.inf, curves)
    return np.quantile(worst_last, [0.1, 0.5, 0.9], axis=0, method="inverted_cdf")


def _race_result(race: Race) -> RaceResult:
    runs = len(race.epochs)
    return RaceResult(
        etas=race.etas,
        medians=statistics.median_cost(race.trials),
        solved_fractions=np.isfinite(race.trials).mean(axis=1),
        best_eta=race.best_eta,
        costs=race.epochs,
        solved=statistics.proportion(np.isfinite(race.epochs).mean(), runs) if runs else None,
        epochs=statistics.median(race.epochs) if runs else None,
    )


def _ranked_seeds(networks: Networks) -> list[int]:
    """Main runs from best to worst: by epochs if solved, else by error. No test row has a say."""
    costs = epochs_to_goal(networks.status[0], networks.epochs[0])
    return [int(seed) for seed in np.lexsort((networks.train_mse[0], costs))]


def _example(name: str, entry: Entry, prepared: Prepared, trained: Trained) -> Example:
    networks, table, split = trained.networks, prepared.table, prepared.splits[0]
    alive = [seed for seed in _ranked_seeds(networks) if networks.status[0, seed] != "diverged"]
    seed, network = alive[(len(alive) - 1) // 2], prepared.network(entry.settings)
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
        fit=fit(prepared, entry.settings, networks, seed),
    )


def _with_replays(outcomes: list[Outcome], prepared: Mapping[str, Prepared]) -> dict[str, Outcome]:
    """All replays share one list of epochs, so that one slider moves them together."""
    seeds = {each.label: _seeds_to_replay(each) for each in outcomes}
    epochs = slider_stops([last_epoch(o.networks, s) for o in outcomes for s in seeds[o.label]])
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
