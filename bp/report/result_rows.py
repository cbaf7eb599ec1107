"""A study's results as tidy rows: one observation in each, and a column for each swept key."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from bp.report.phrases import score_kind
from bp.report.spreadsheets import Row
from bp.study.evaluate.estimates import Evaluation, Ranking
from bp.study.plan.jobs import Entry

METRICS = ("auc", "balanced_accuracy", "rmse", "mae")


def _about(evaluation: Evaluation, entry: Entry, facts: Row) -> Row:
    """Swept keys come last. One that is among the `facts` keeps the value that was really used."""
    names = {"dataset": evaluation.plan.name, "variant": entry.variant, "setting": entry.setting}
    return {**names, **facts, **{key: x for key, x in entry.point.items() if key not in facts}}


def summary_rows(evaluations: Sequence[Evaluation]) -> Iterator[Row]:
    for evaluation in evaluations:
        for entry in evaluation.plan.entries:
            each = evaluation.outcomes[entry.label]
            held_out, best = each.held_out, each.pace_at(best_eta=True)
            yield _about(
                evaluation,
                entry,
                {
                    "runs": each.runs,
                    "solved": each.pace.solved_runs,
                    "median_epochs": each.pace.median_epochs.value,
                    "test_score": held_out and held_out.score.value,
                    "baseline": held_out and held_out.baseline,
                    "train_score": each.train_score,
                    "median_updates": each.updates.value,
                    "median_epochs_run": each.median_epochs_run,
                    "solved_fraction_low": each.pace.solved.low,
                    "solved_fraction_high": each.pace.solved.high,
                    "median_epochs_low": each.pace.median_epochs.low,
                    "median_epochs_high": each.pace.median_epochs.high,
                    "test_score_low": held_out and held_out.score.low,
                    "test_score_high": held_out and held_out.score.high,
                    "out_of_epochs": each.count("max_epochs"),
                    "early_stopped": each.count("early_stopped"),
                    "diverged": each.count("diverged"),
                    "parameters": each.network.size,
                    "eta": float(each.networks.eta[0, 0]),
                    "best_eta": best and best.eta,
                    "median_epochs_at_best_eta": best and best.median_epochs.value,
                    **{name: held_out and held_out.metrics.get(name) for name in METRICS},
                    "weight_decay": float(each.networks.weight_decay[0, 0]),
                    "model": evaluation.model_paths.get(entry.label),
                    "stalled": each.count("stalled"),
                    "operations_per_epoch": each.epoch_operations,
                    "median_operations": each.pace.median_operations.value,
                    "median_operations_at_best_eta": best and best.median_operations.value,
                },
            )


def run_rows(evaluations: Sequence[Evaluation]) -> Iterator[Row]:
    for evaluation in evaluations:
        for entry in evaluation.plan.entries:
            outcome = evaluation.outcomes[entry.label]
            networks = outcome.networks
            keys = [
                "status",
                "epochs",
                "updates",
                "train_mse",
                "validation_mse",
                "test_score",
                "eta",
                "kept_epoch",
                "operations",
            ]
            columns = {key: getattr(networks, key).T.tolist() for key in keys}
            main = "holdout" if outcome.source.protocol == "holdout" else "all"
            for seed, fold in np.ndindex(networks.status.T.shape):
                yield _about(
                    evaluation,
                    entry,
                    {
                        "seed": seed,
                        "fold": fold or main,
                        **{key: column[seed][fold] for key, column in columns.items()},
                    },
                )


def target_rows(evaluation: Evaluation) -> Iterator[Row]:
    """Each entry's held-out scores on each of several targets."""
    for entry in evaluation.plan.entries:
        if held_out := evaluation.outcomes[entry.label].held_out:
            for name, (score, rmse) in zip(
                evaluation.schema.targets, held_out.targets, strict=True
            ):
                yield _about(
                    evaluation,
                    entry,
                    {
                        "target": name,
                        "test_score": score.value,
                        "test_score_low": score.low,
                        "test_score_high": score.high,
                        "rmse": rmse,
                    },
                )


def curve_rows(evaluations: Sequence[Evaluation]) -> Iterator[Row]:
    """The bands that the figures draw, up to the first sample after the last run ended."""
    for evaluation in evaluations:
        for entry in evaluation.plan.entries:
            each = evaluation.outcomes[entry.label]
            bands = {"train_mse": each.mse_band}
            if each.validation_rows:
                bands["validation_mse"] = each.validation_band
            if each.adapts_eta:
                bands["eta"] = each.eta_band
            for measure, band in bands.items():
                for epoch, (low, median, high) in zip(
                    each.epochs_shown.tolist(), band.T.tolist(), strict=False
                ):
                    facts = {"measure": measure, "epoch": epoch, "median": median}
                    yield _about(
                        evaluation, entry, {**facts, "percentile_10": low, "percentile_90": high}
                    )


def comparison_rows(evaluations: Sequence[Evaluation]) -> Iterator[Row]:
    """Every paired test. `better` is empty where no difference is detectable."""
    for evaluation in evaluations:
        for measure, ranking, values in _rankings(evaluation):
            for pair in ranking.pairs:
                row: Row = {"dataset": evaluation.plan.name, "measure": measure}
                sides = {
                    "a": evaluation.outcomes[pair.first].entry,
                    "b": evaluation.outcomes[pair.second].entry,
                }
                for side, entry in sides.items():
                    row |= {f"variant_{side}": entry.variant, f"setting_{side}": entry.setting}
                    row[f"value_{side}"] = values[entry.label]
                better = {pair.first: "a", pair.second: "b", None: ""}[pair.better]
                swept = {
                    f"{key}_{side}": value if key in entry.varied else None
                    for side, entry in sides.items()
                    for key, value in entry.point.items()
                }
                yield {**row, "p_value": pair.p_value, "better": better, **swept}


def _rankings(evaluation: Evaluation) -> Iterator[tuple[str, Ranking, dict[str, float]]]:
    outcomes, measure = evaluation.outcomes.items(), evaluation.measure
    if evaluation.aims_at_goal:
        yield (
            "solved_fraction",
            evaluation.reliability,
            {k: each.pace.solved.value for k, each in outcomes},
        )
        for best_eta, speed in (False, evaluation.as_configured), (True, evaluation.at_best_eta):
            if speed:
                paces = {label: each.pace_at(best_eta=best_eta) for label, each in outcomes}
                medians = {
                    k: pace.median(measure).value if pace else math.inf for k, pace in paces.items()
                }
                yield f"median_{measure}" + "_at_best_eta" * best_eta, speed.ranking, medians
    if evaluation.held_out:
        tested = {label: each.held_out for label, each in outcomes if each.held_out}
        name = "auc" if score_kind(evaluation) == "auc" else "test_score"
        yield name, evaluation.held_out, {k: each.deciding.value for k, each in tested.items()}
