"""The page's tables, as text ready to show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bp.engine.runs import RUNNING, STATUSES
from bp.report import numbers
from bp.report.spreadsheets import as_labels
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Estimate, Evaluation, Outcome, Pace
from bp.study.evaluate.thinning import subsample
from bp.study.plan.jobs import Entry
from bp.study.train.results import trial_epochs

MAX_ROWS, MAX_COLUMNS, MAX_ENTRY_COLUMNS = 40, 10, 7
HARDEST_ROWS = 10
METRIC_FORMATS = {
    "auc": numbers.r_squared,
    "balanced_accuracy": numbers.percent,
    "rmse": numbers.brief,
    "mae": numbers.brief,
}
ENDINGS = STATUSES[RUNNING + 1 :]


class Cell(NamedTuple):
    """`note` goes under the text, and `shade` is from 0 to 1. `entry` adds its line sample."""

    text: str
    note: str = ""
    entry: Entry | None = None
    #: Whether the entry's title differs from its key, which then stands beside it.
    keyed: bool = False
    shade: float = 0.0


class Grid(NamedTuple):
    """A table. One that may have no room for all entries lists those it has in `entries`."""

    header: list[str]
    rows: list[list[Cell]]
    entries: Sequence[str] = ()

    def in_parts(self) -> Iterator["Grid"]:
        """Tables narrow enough for paper, which each repeat the first column."""
        for start in range(1, len(self.header), MAX_ENTRY_COLUMNS):
            part = slice(start, start + MAX_ENTRY_COLUMNS)
            rows = [[row[0], *row[part]] for row in self.rows]
            yield Grid([self.header[0], *self.header[part]], rows)


def name_cell(outcome: Outcome, words: Wording, prefix: str = "") -> Cell:
    entry = outcome.entry
    keyed = words.title(entry.variant) != entry.variant
    return Cell(prefix + words.heading(outcome.label), entry=entry, keyed=keyed)


def _estimate(estimate: Estimate | None, write: numbers.Format) -> Cell:
    return Cell(write(estimate.value), numbers.interval(estimate, write)) if estimate else Cell("")


def _pace(evaluation: Evaluation, outcome: Outcome, pace: Pace) -> dict[str, Cell]:
    cells = {
        "solved": Cell(
            f"{pace.solved_runs:,} / {pace.runs:,}", numbers.interval(pace.solved, "{:.0%}".format)
        ),
        "epochs": _estimate(
            pace.median_epochs, numbers.cost_format(outcome.entry.settings.max_epochs)
        ),
    }
    if evaluation.measure == "operations":
        cells["operations"] = _estimate(pace.median_operations, numbers.operations)
    return cells


def summary(evaluation: Evaluation, words: Wording) -> Grid:
    """Under early stopping the goal is not what runs are after, so it shows how long they ran."""
    task, outcomes = evaluation.schema.task, evaluation.outcomes.values()
    write, rows = numbers.score_format(task == "classification"), []
    measured = dict.fromkeys(
        name for each in outcomes if each.held_out for name in each.held_out.metrics
    )
    for each in outcomes:
        row = {
            "variant": name_cell(each, words),
            **_pace(evaluation, each, each.pace),
            "updates": _estimate(each.updates, numbers.cost_format(each.update_budget)),
        }
        if not evaluation.aims_at_goal:
            row = {
                "variant": name_cell(each, words),
                "epochs_run": Cell(f"{each.median_epochs_run:,.0f}"),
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
    return Grid([words(f"column.{key}") for key in rows[0]], [list(row.values()) for row in rows])


def targets(evaluation: Evaluation, words: Wording) -> Grid | None:
    """Held-out R² and RMSE for each target, if there are several."""
    rows = []
    for each in evaluation.outcomes.values():
        if each.held_out and len(each.held_out.targets) > 1:
            rows.append([name_cell(each, words)])
            for score, rmse in each.held_out.targets:
                rows[-1] += [_estimate(score, numbers.r_squared), Cell(numbers.brief(rmse))]
    names = [f"{name} {score}" for name in evaluation.schema.targets for score in ("R²", "RMSE")]
    return Grid([words("column.variant"), *names], rows) if rows else None


def race(evaluation: Evaluation, words: Wording) -> Grid | None:
    rows, keys = [], ["variant", "best_eta", "solved", "epochs"]
    keys += ["operations"] * (evaluation.measure == "operations")
    for each in evaluation.outcomes.values():
        if each.race and (best := each.race.best):
            eta = numbers.brief(best.eta) or words("cell.has_no_eta")
            cells = [Cell(eta, words("cell.edge") if each.race.at_edge else "")]
            rows.append([name_cell(each, words), *cells, *_pace(evaluation, each, best).values()])
        elif each.race:
            within = words("cell.within", budget=f"{trial_epochs(each.entry.settings):,}")
            blanks = [Cell("")] * (len(keys) - 2)
            rows.append([name_cell(each, words), Cell(words("cell.no_eta"), within), *blanks])
    return Grid([words(f"column.{key}") for key in keys], rows) if rows else None


def wins(evaluation: Evaluation, words: Wording) -> Grid | None:
    """For the comparison that decides. Columns are numbered, since names would make it too wide."""
    comparison = evaluation.speed
    if comparison is None or len(comparison.wins) < 2 or not evaluation.aims_at_goal:
        return None

    def cell(win: Estimate | None) -> Cell:
        return _estimate(win, "{:.0%}".format)._replace(shade=win.value if win else 0.0)

    rows = [
        [
            name_cell(evaluation.outcomes[ours], words, f"{number}. "),
            *(cell(against.get(theirs)) for theirs in comparison.wins),
        ]
        for number, (ours, against) in enumerate(comparison.wins.items(), 1)
    ]
    return Grid(["", *(f"{n + 1}." for n in range(len(rows)))], rows, list(comparison.wins))


def stops(evaluation: Evaluation, words: Wording) -> Grid:
    outcomes = evaluation.outcomes.values()
    counts = {f"status.{status}": [each.count(status) for each in outcomes] for status in ENDINGS}
    counts["column.one_class"] = [each.one_class_runs for each in outcomes]
    shown = {key: column for key, column in counts.items() if any(column)}
    rows = [
        [name_cell(each, words), *(Cell(f"{n:,}", shade=n / each.runs) for n in own)]
        for each, *own in zip(outcomes, *shown.values(), strict=True)
    ]
    return Grid([words(key) for key in ("column.variant", *shown)], rows)


def recall(evaluation: Evaluation, words: Wording) -> Grid | None:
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
    return Grid([evaluation.schema.targets[0], *map(words.heading, shown)], rows, list(shown))


def misjudged(evaluation: Evaluation, words: Wording) -> Grid | None:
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
    header = [words("column.row"), evaluation.schema.targets[0], *map(words.heading, losses)]
    return Grid(header, body, list(losses)) if body else None


def _columns(evaluation: Evaluation, labels: list[str]) -> list[str]:
    return subsample(
        labels, MAX_ENTRY_COLUMNS, [label for label in evaluation.winners if label in labels]
    )


def _inputs(evaluation: Evaluation, row: int) -> list[str]:
    """The row's first few values, as the table has them."""
    features, values = evaluation.schema.features[:MAX_COLUMNS], evaluation.table.values[row]
    return [
        "?" if np.isnan(x) else each.categories[int(x)] if each.categories else numbers.exact(x, 8)
        for each, x in zip(features, values, strict=False)
    ]


def _row_and_label(evaluation: Evaluation, row: int) -> list[Cell]:
    whole = len(evaluation.schema.features) <= MAX_COLUMNS
    [label] = as_labels(evaluation.schema, evaluation.table.labels[row : row + 1, 0])
    return [Cell(f"{row + 1}", " · ".join(_inputs(evaluation, row)) * whole), _plain(label)]


def _plain(value: object) -> Cell:
    return Cell(numbers.brief(value) if isinstance(value, float) else str(value))


def outputs(evaluation: Evaluation, words: Wording) -> Grid | None:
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
        words("column.row"),
        evaluation.schema.targets[0],
        "y",
        *(f"ŷ {words.heading(k)}" for k in shown),
    ]
    return Grid(header, rows, list(shown))


def predictions(evaluation: Evaluation, words: Wording) -> Grid | None:
    """The unlabelled rows with their values, and what the model to use makes of them."""
    usable = [
        evaluation.to_use,
        *(evaluation.outcomes[k] for k in (*evaluation.winners, *evaluation.outcomes)),
    ]
    outcome = next((each for each in usable if each and each.example), None)
    rows, schema = np.flatnonzero(~evaluation.table.labelled)[:MAX_ROWS], evaluation.schema
    if not (outcome and outcome.example and len(rows)):
        return None
    answers = [as_labels(schema, own) for own in outcome.example.unlabelled[:MAX_ROWS].T]
    identifiers = evaluation.table.identifiers
    body = [
        [
            Cell(f"{row + 1}"),
            *(_plain(own[index])._replace(shade=0.5) for own in answers),
            *(Cell(own[row]) for own in identifiers.values()),
            *map(Cell, _inputs(evaluation, row)),
        ]
        for index, row in enumerate(rows)
    ]
    predicted = [
        words("column.predicted", target=name, name=words.name(outcome.label))
        for name in schema.targets
    ]
    inputs = [feature.name for feature in schema.features[:MAX_COLUMNS]]
    return Grid([words("column.row"), *predicted, *identifiers, *inputs], body)
