"""Results along swept keys, and along the η of the race."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize

from bp.arrays import Floats
from bp.report import numbers
from bp.report.figures.canvas import NARROW, WIDE, as_percent, chart, logarithmic
from bp.report.figures.rankings import LOWEST_SCORE
from bp.report.figures.view import Drawing, Slice, View, suffix_of
from bp.report.palette import INK
from bp.report.shortening import inches, text_width, told_apart
from bp.study.evaluate.estimates import Estimate, Outcome
from bp.study.train.results import trial_epochs

MAX_SLICES = 4
Measures = dict[str, Callable[[Outcome], Estimate | None]]


def sweep(view: View) -> Iterator[Drawing]:
    """Lines along one key, or heat maps over two. Further keys get a panel for each setting."""
    entries = view.evaluation.plan.entries
    values = {
        key: list(dict.fromkeys(entry.point[key] for entry in entries)) for key in entries[0].point
    }
    keys = sorted(values, key=lambda key: -len(values[key]))
    if len(keys) > 1 and len(values[keys[1]]) > 1:
        for part in view.slices(keys[2:], MAX_SLICES):
            yield from _heat_maps(view, part, {key: values[key] for key in keys[:2]}, keys[2:])
    elif keys:
        yield from _lines(view, keys[0], values[keys[0]])


def _measures(view: View) -> Measures:
    evaluation, measures = view.evaluation, Measures()
    if evaluation.aims_at_goal and evaluation.as_configured:
        if evaluation.measure == "operations":
            measures["median_operations"] = lambda each: each.pace.median_operations
        measures["median_epochs"] = lambda each: each.pace.median_epochs
    if evaluation.aims_at_goal:
        measures["solved"] = lambda each: each.pace.solved
    if evaluation.held_out:
        measures[f"held_out.{evaluation.schema.task}"] = lambda each: each.test_score
    if not evaluation.aims_at_goal:
        measures["train_mse"] = lambda each: each.train_mse
    if any(each.validation_mse for each in evaluation.outcomes.values()):
        measures["validation_mse"] = lambda each: each.validation_mse
    return measures


def _lines(view: View, key: str, values: Sequence[str]) -> Iterator[Drawing]:
    words, lines = view.words, dict[str, list[Outcome]]()
    for entry in view.evaluation.plan.entries:
        lines.setdefault(entry.variant, []).append(view.evaluation.outcomes[entry.label])
    legend = [words.title(variant) for variant in lines]
    for name, measure in _measures(view).items():
        axes = chart(words.key_name(key), words(f"axis.{name}"), legend=legend)
        x, gaps = _place(axes, [words.value_name(key, value) for value in values]), False
        for outcomes in (own for own in lines.values() if any(map(measure, own))):
            table = np.array([measure(each) or [math.nan] * 3 for each in outcomes], float)
            middle, low, high = (
                np.where(np.isinf(table), np.nan, table).clip(LOWEST_SCORE).T[:, x.argsort()]
            )
            style, gaps = view.line(outcomes[0], marked=True), gaps or np.isnan(middle).any()
            axes.fill_between(np.sort(x), low, high, color=style["color"], alpha=0.14, linewidth=0)
            axes.plot(np.sort(x), middle, **style)
        _scale(axes, name)
        remarks = view.remarks(lines=True, gaps=gaps, operations=name == "median_operations")
        yield Drawing(axes, list(view.evaluation.outcomes.values()), "", name, remarks)


def _heat_maps(
    view: View, part: Slice, values: dict[str, list[str]], others: Sequence[str]
) -> Iterator[Drawing]:
    """One for each measure and variant. The key with more values runs down the side."""
    words, ((down, rows), (across, columns)) = view.words, values.items()
    y_names, x_names = (
        told_apart([words.value_name(key, x) for x in own], 10) for key, own in values.items()
    )
    cells = dict[str, list[list[Outcome]]]()
    for entry in view.evaluation.plan.entries:
        if suffix_of(entry, others) == part.suffix:
            grid = cells.setdefault(
                entry.variant, [[part.outcomes[0]] * len(columns) for _ in rows]
            )
            row, column = rows.index(entry.point[down]), columns.index(entry.point[across])
            grid[row][column] = view.evaluation.outcomes[entry.label]
    for name, measure in _measures(view).items():
        tables = {
            variant: np.array([[(measure(each) or [math.nan])[0] for each in row] for row in grid])
            for variant, grid in cells.items()
        }
        shade = _shading(name, np.array(list(tables.values())))
        for variant, table in tables.items():
            label = " · ".join(
                filter(None, [words.title(variant), words(f"short.{name}"), part.label])
            )
            axes = chart(
                words.key_name(across),
                words.key_name(down),
                width=NARROW if len(columns) <= 4 and text_width(label) <= 37 else WIDE,
                height=max(1.3, 0.3 * len(rows)),
                left=0.45 + inches(y_names),
                right=0.1,
            )
            shades = shade(table)
            axes.pcolormesh(
                shades, cmap="Blues", vmin=-0.1, vmax=1.2, edgecolors="white", linewidth=1
            )
            for row, column in np.ndindex(table.shape):
                text, ink = (
                    _cell(name, table.item(row, column)),
                    "white" if shades[row, column] > 0.6 else INK,
                )
                axes.text(
                    column + 0.5, row + 0.5, text, ha="center", va="center", color=ink, size=9
                )
            axes.set_xticks(np.arange(len(columns)) + 0.5, x_names)
            axes.set_yticks(np.arange(len(rows)) + 0.5, y_names)
            axes.invert_yaxis()
            axes.spines[:].set_visible(False)
            axes.tick_params(length=0)
            remarks = view.remarks(
                heat=True,
                dashes=not np.isfinite(table).all(),
                operations=name == "median_operations",
            )
            shown = [each for row in cells[variant] for each in row]
            yield Drawing(axes, shown, label, f"{variant} {name} {part.suffix}", remarks)


def _shading(measure: str, tables: Floats) -> Callable[[Floats], Floats]:
    """From 0 for the worst value to 1 for the best, on one scale for all variants."""
    lower_is_better = measure.startswith("median") or measure.endswith("mse")
    floor = 1e-12 if lower_is_better else LOWEST_SCORE
    finite = tables[np.isfinite(tables)].clip(floor)
    low, high = (finite.min(), finite.max()) if len(finite) and measure != "solved" else (1e-12, 1)
    scale = (LogNorm if lower_is_better else Normalize)(low, high)

    def shade(table: Floats) -> Floats:
        shares = np.asarray(scale(np.nan_to_num(table, nan=low).clip(low, high)))
        return np.where(np.isfinite(table), 1 - shares if lower_is_better else shares, np.nan)

    return shade


def _cell(measure: str, value: float) -> str:
    if not math.isfinite(value):
        return "–"
    if measure in ("solved", "held_out.classification"):
        return f"{value:.0%}" if 0.01 <= value <= 0.99 else numbers.percent(value)
    return (
        numbers.r_squared(value) if measure == "held_out.regression" else numbers.compact(value, 3)
    )


def race(view: View) -> Iterator[Drawing]:
    races = [
        (each, each.race)
        for each in view.evaluation.outcomes.values()
        if each.race and each.race.etas
    ]
    if not any(race.best for _, race in races):
        return
    shown = [each for each, _ in races]
    budget = f"{min(trial_epochs(each.entry.settings) for each in shown):,}"
    for name in "median_epochs", "solved":
        axes = chart("η", view.words(f"axis.{name}"), legend=list(map(view.title, shown)))
        x = _place(axes, [f"{eta:g}" for eta in races[0][1].etas])
        for each, race in races:
            y = race.solved_fractions if name == "solved" else race.medians
            y, style = np.where(np.isinf(y), np.nan, y), view.line(each, marked=True)
            axes.plot(x, y, **style)
            if race.best and name != "solved":
                best = race.etas.index(race.best.eta)
                axes.plot(
                    x[best], y[best], "o", color=style["color"], markersize=13, fillstyle="none"
                )
        _scale(axes, name)
        gaps = any(np.isinf(race.medians).any() for _, race in races)
        remarks = [view.words("remark.trials", budget=budget), *view.remarks(gaps=gaps)]
        yield Drawing(axes, shown, "", name, remarks)


def _place(axes: Axes, values: Sequence[str]) -> Floats:
    """Label the x axis with the values: to scale if they are numbers, and else evenly."""
    try:
        x = np.array([float(value) for value in values])
    except ValueError:
        x = np.arange(len(values), dtype=float)
    if x.min() > 0 and x.max() >= 8 * x.min():
        x = np.log(x)
    names, ticks = told_apart(values, 12), list[int]()
    room = np.ptp(x) * (1 + max(map(len, names))) / 46
    for index in x.argsort():
        if not ticks or x[index] - x[ticks[-1]] >= room:
            ticks.append(index)
    axes.set_xticks(x[ticks], [names[index] for index in ticks])
    margin = 0.06 * np.ptp(x) or 1
    axes.set_xlim(x.min() - margin, x.max() + margin)
    return x


def _scale(axes: Axes, measure: str) -> None:
    axes.grid(True)
    if measure.startswith("median"):
        low, high = axes.dataLim.intervaly
        logarithmic(axes, "y", *((low / 1.6, high * 1.6) if 0 < low <= high < np.inf else (1, 10)))
    elif measure in ("solved", "held_out.classification"):
        as_percent(axes, "y")
    if measure == "solved":
        axes.set_ylim(-0.04, 1.04)
