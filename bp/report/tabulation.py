"""The page's tables, as text ready to show."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from bp.engine.runs import RUNNING, STATUSES
from bp.report import numbers
from bp.report.messages import Translator
from bp.report.spreadsheets import as_labels, unlabelled_rows
from bp.study.evaluate.estimates import Estimate, Evaluation, Outcome, SpeedComparison
from bp.study.evaluate.thinning import subsample
from bp.study.train.results import trial_epochs

MAX_ROWS, MAX_COLUMNS = 40, 10
HARDEST_ROWS = 10
METRIC_FORMATS = {
    "auc": numbers.r_squared,
    "balanced_accuracy": numbers.percent,
    "rmse": numbers.brief,
    "mae": numbers.brief,
}
ENDINGS = STATUSES[RUNNING + 1 :]


class Cell(NamedTuple):
    """`note` goes under the text, `variant` adds its line sample, and `shade` is from 0 to 1."""

    text: str
    note: str = ""
    variant: str | None = None
    shade: float = 0.0


class Grid(NamedTuple):
    """A table. One that may have no room for all entries lists those it has in `entries`."""

    header: list[str]
    rows: list[list[Cell]]
    entries: Sequence[str] = ()


def _name(outcome: Outcome) -> Cell:
    return Cell(outcome.label, variant=outcome.entry.variant)


def _estimate(estimate: Estimate | None, write: numbers.Format) -> Cell:
    return Cell(write(estimate.value), numbers.interval(estimate, write)) if estimate else Cell("")


def _solved(solved: Estimate, runs: int) -> Cell:
    return Cell(f"{solved.value * runs:,.0f} / {runs:,}", numbers.interval(solved, "{:.0%}".format))


def summary(evaluation: Evaluation, translate: Translator) -> Grid:
    """Under early stopping the goal is not what runs are after, so it shows how long they ran."""
    task, outcomes = evaluation.schema.task, evaluation.outcomes.values()
    write, rows = numbers.score_format(task == "classification"), []
    measured = dict.fromkeys(
        name for each in outcomes if each.held_out for name in each.held_out.metrics
    )
    for each in outcomes:
        row = {
            "variant": _name(each),
            "solved": _solved(each.solved, each.runs),
            "epochs": _estimate(each.epochs, numbers.cost_format(each.entry.settings.max_epochs)),
            "updates": _estimate(each.updates, numbers.cost_format(each.update_budget)),
        }
        if not evaluation.aims_at_goal:
            row = {
                "variant": _name(each),
                "epochs_run": Cell(f"{np.median(each.networks.epochs[0]):,.0f}"),
                "updates_run": Cell(f"{np.median(each.networks.updates[0]):,.0f}"),
            }

        if evaluation.held_out:
            row[f"held_out.{task}"] = _estimate(each.test_score, write)
            row["baseline"] = Cell(write(each.held_out.baseline) if each.held_out else "")
            for name in () if evaluation.plan.textbook else measured:
                value = each.held_out.metrics.get(name, np.nan) if each.held_out else np.nan
                row[name] = Cell(METRIC_FORMATS[name](value))
            if "auc" in row and each.held_out and each.held_out.auc:
                row["auc"] = _estimate(each.held_out.auc, numbers.r_squared)
        row[f"train.{task}"] = Cell(write(each.train_score))
        row["parameters"] = Cell(f"{each.network.size:,}")
        rows.append(row)
    return Grid(
        [translate(f"column.{key}") for key in rows[0]], [list(row.values()) for row in rows]
    )


def targets(evaluation: Evaluation, translate: Translator) -> Grid | None:
    """Held-out R² and RMSE for each target, if there are several."""
    rows = []
    for each in evaluation.outcomes.values():
        if each.held_out and len(each.held_out.targets) > 1:
            rows.append([_name(each)])
            for score, rmse in each.held_out.targets:
                rows[-1] += [_estimate(score, numbers.r_squared), Cell(numbers.brief(rmse))]
    names = [f"{name} {score}" for name in evaluation.schema.targets for score in ("R²", "RMSE")]
    return Grid([translate("column.variant"), *names], rows) if rows else None


def race(evaluation: Evaluation, translate: Translator) -> Grid | None:
    rows = [
        [
            _name(each),
            Cell(f"{race.best_eta:g}", translate("cell.edge") if race.at_edge else ""),
            _solved(race.solved, len(race.costs)),
            _estimate(race.epochs, numbers.cost_format(each.entry.settings.max_epochs)),
        ]
        if race.solved
        else [
            _name(each),
            Cell(
                translate("cell.no_eta"),
                translate("cell.within", budget=f"{trial_epochs(each.entry.settings):,}"),
            ),
            Cell(""),
            Cell(""),
        ]
        for each in evaluation.outcomes.values()
        if (race := each.race)
    ]
    header = [translate(f"column.{key}") for key in ("variant", "best_eta", "solved", "epochs")]
    return Grid(header, rows) if rows else None


def wins(evaluation: Evaluation, comparison: SpeedComparison | None) -> Grid | None:
    if comparison is None or len(comparison.wins) < 2 or not evaluation.aims_at_goal:
        return None

    def cell(win: Estimate | None) -> Cell:
        return _estimate(win, "{:.0%}".format)._replace(shade=win.value if win else 0.0)

    rows = [
        [
            _name(evaluation.outcomes[ours]),
            *(cell(against.get(theirs)) for theirs in comparison.wins),
        ]
        for ours, against in comparison.wins.items()
    ]
    return Grid(["", *comparison.wins], rows, list(comparison.wins))


def stops(evaluation: Evaluation, translate: Translator) -> Grid:
    rows = [
        [_name(each), *(Cell(f"{n:,}", shade=n / each.runs) for n in counts)]
        for each in evaluation.outcomes.values()
        for counts in [[*map(each.count, ENDINGS), each.one_class_runs]]
    ]
    keys = ["column.variant", *(f"status.{status}" for status in ENDINGS), "column.one_class"]
    shown = len(keys) - (not evaluation.schema.classes)
    return Grid([translate(key) for key in keys[:shown]], [row[:shown] for row in rows])


def recall(evaluation: Evaluation, translate: Translator) -> Grid | None:
    tested = {label: each.held_out for label, each in evaluation.outcomes.items() if each.held_out}
    shown = {label: tested[label].recall for label in _columns(evaluation, list(tested))}
    if not (shown and evaluation.schema.classes) or evaluation.plan.textbook:
        return None
    counts = zip(evaluation.schema.classes, evaluation.table.info.class_counts, strict=True)
    rows = [
        [
            Cell(f"{name} ({count:,})"),
            *(
                Cell(numbers.percent(own[at]), shade=np.nan_to_num(own[at]))
                for own in shown.values()
            ),
        ]
        for at, (name, count) in enumerate(counts)
    ]
    return Grid([evaluation.schema.targets[0], *shown], rows, list(shown))


def misjudged(evaluation: Evaluation, translate: Translator) -> Grid | None:
    tested = {label: each.held_out for label, each in evaluation.outcomes.items() if each.held_out}
    if not tested or not evaluation.schema.classes:
        return None
    rows = next(iter(tested.values())).rows
    alike = {k: each.row_mistakes for k, each in tested.items() if np.array_equal(each.rows, rows)}
    losses = {label: alike[label] for label in _columns(evaluation, list(alike))}
    overall = np.mean(list(losses.values()), axis=0)
    ranked = (-overall).argsort(kind="stable")[
        : MAX_ROWS if len(rows) <= MAX_ROWS else HARDEST_ROWS
    ]
    worst = [index for index in ranked if overall[index] > 0]
    body = [
        [
            *_row_and_label(evaluation, rows[index]),
            *(Cell(f"{loss[index]:.0%}", shade=loss[index]) for loss in losses.values()),
        ]
        for index in worst
    ]
    header = [translate("column.row"), evaluation.schema.targets[0], *losses]
    return Grid(header, body, list(losses)) if body else None


def _columns(evaluation: Evaluation, labels: list[str]) -> list[str]:
    return subsample(
        labels, MAX_COLUMNS, [label for label in evaluation.winners if label in labels]
    )


def _row_and_label(evaluation: Evaluation, row: int) -> list[Cell]:
    features, values = evaluation.schema.features, evaluation.table.values[row]
    words = [
        "?" if np.isnan(x) else each.categories[int(x)] if each.categories else numbers.exact(x)
        for each, x in zip(features[:MAX_COLUMNS], values, strict=False)
    ]
    [label] = as_labels(evaluation.schema, evaluation.table.labels[row : row + 1, 0])
    return [
        Cell(f"{row + 1}", " · ".join(words) if len(words) == len(features) else ""),
        _plain(label),
    ]


def _plain(value: object) -> Cell:
    return Cell(numbers.brief(value) if isinstance(value, float) else str(value))


def outputs(evaluation: Evaluation, translate: Translator) -> Grid | None:
    """y against ŷ, row by row, for a small table with one output."""
    examples = {k: each.example for k, each in evaluation.outcomes.items() if each.example}
    train_rows = evaluation.train_rows
    whole = [label for label, each in examples.items() if np.array_equal(each.rows, train_rows)]
    shown = {label: examples[label] for label in _columns(evaluation, whole)}
    several_outputs = evaluation.schema.outputs("sigmoid") > 1
    if not shown or len(train_rows) > MAX_ROWS or several_outputs:
        return None
    rows = [
        [
            *_row_and_label(evaluation, row),
            _plain(float(evaluation.table.labels[row, 0])),
            *(_plain(round(float(each.outputs[index, -1]), 4)) for each in shown.values()),
        ]
        for index, row in enumerate(train_rows)
    ]
    header = [
        translate("column.row"),
        evaluation.schema.targets[0],
        "y",
        *(f"ŷ {k}" for k in shown),
    ]
    return Grid(header, rows, list(shown))


def predictions(evaluation: Evaluation, translate: Translator) -> Grid | None:
    rows = list(islice(unlabelled_rows(evaluation), MAX_ROWS))
    body = [[_plain(value) for value in row.values()] for row in rows]
    return Grid([translate("column.row"), *list(rows[0])[1:]], body) if rows else None
