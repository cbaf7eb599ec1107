"""The player's data: stored runs of every setting on a two-input table, ready to draw.

Everything is worked out here. The page's script only chooses which shapes to show.
"""

import io
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib as mpl
import msgspec
import numpy as np
from PIL import Image

from bp.arrays import Floats
from bp.report import numbers, phrases, svg_paths
from bp.report.embedding import data_url, packed_url
from bp.report.palette import CLASS_COLOURS, Style
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Evaluation, Outcome
from bp.study.evaluate.snapshots import Replay
from bp.study.evaluate.thinning import subsample

# The sizes of the pictures. Runs that missed the goal are marked to the right of the chart.
SIDE, CHART_WIDTH, CHART_HEIGHT = 500, 400, 230
SEEDS_TOP, SEEDS_HEIGHT, MISSED_LEFT, MISSED_WIDTH = 282, 46, 414, 40
MAX_POINTS, MAX_SEEDS, SHADES = 400, 100, 24
LOWEST_ERROR = 1e-5


class Control(NamedTuple):
    """A menu. `options` maps each value to what it is called."""

    label: str
    options: dict[str, str]


class Player(NamedTuple):
    #: The data set, the variant, and then each swept key.
    controls: list[Control]
    start: list[str]
    data: str


class _Chart(NamedTuple):
    """Logarithmic axes that all of a data set's settings share, so that they can be compared."""

    budget: int
    low: float
    high: float

    def x(self, epochs: Any) -> Floats:
        return np.asarray(CHART_WIDTH * np.log(np.maximum(epochs, 1)) / math.log(self.budget))

    def y(self, errors: Any) -> Floats:
        kept = np.nan_to_num(errors, nan=self.high).clip(self.low, self.high)
        return np.asarray(CHART_HEIGHT * np.log(self.high / kept) / math.log(self.high / self.low))

    def line(self, epochs: Any, errors: Floats) -> Floats:
        return np.column_stack([self.x(epochs), self.y(errors[: len(epochs)])])


def player(
    datasets: Sequence[tuple[Evaluation, Wording]], styles: Mapping[str, Style]
) -> Player | None:
    drawable = [(evaluation, words) for evaluation, words in datasets if evaluation.box is not None]
    if not drawable:
        return None
    first, words = drawable[0]
    entries = [entry for evaluation, _ in drawable for entry in evaluation.plan.entries]
    controls = [
        Control(words("player.dataset"), {each.plan.name: own.dataset for each, own in drawable}),
        Control(
            words("player.rule"),
            {entry.variant: _titled(entry.variant, words) for entry in entries},
        ),
        *(
            Control(
                words.key_name(key),
                {e.point[key]: words.value_name(key, e.point[key]) for e in entries},
            )
            for key in entries[0].point
        ),
    ]
    entry = first.outcomes[(first.winners or first.featured)[0]].entry
    data = {evaluation.plan.name: _dataset(evaluation, own, styles) for evaluation, own in drawable}
    start = [first.plan.name, entry.variant, *entry.point.values()]
    return Player(controls, start, packed_url(msgspec.json.encode(data)))


def _titled(variant: str, words: Wording) -> str:
    title = words.title(variant)
    return title if title == variant else words("name.aside", name=title, aside=variant)


def _dataset(evaluation: Evaluation, words: Wording, styles: Mapping[str, Style]) -> dict[str, Any]:
    assert evaluation.box is not None
    table, (low, high), schema = evaluation.table, evaluation.box, evaluation.schema
    rows = np.array(subsample(evaluation.train_rows.tolist(), MAX_POINTS))
    rows = rows[~np.isnan(table.values[rows]).any(axis=1)]
    spots, radius = (
        _on_screen((table.values[rows] - low) / (high - low)),
        11 if len(rows) < 50 else 6,
    )
    chart = _chart_for(list(evaluation.outcomes.values()))
    epochs = 10 ** np.arange(int(math.log10(chart.budget)) + 1)
    errors = 10.0 ** np.arange(
        math.ceil(math.log10(chart.low)), math.floor(math.log10(chart.high)) + 1
    )
    labels = list(evaluation.outcomes)
    return {
        "aimsAtGoal": evaluation.aims_at_goal,
        "inputs": [feature.name for feature in schema.features],
        "classes": [
            {
                "name": f"{schema.targets[0]} = {name}",
                "colour": CLASS_COLOURS[code],
                "points": svg_paths.marks(spots[table.labels[rows, 0] == code], radius, code),
                "mark": svg_paths.marks(np.zeros((1, 2)), 5, code),
            }
            for code, name in enumerate(schema.classes)
        ],
        "epochTicks": [[round(float(chart.x(n))), numbers.compact(n)] for n in epochs.tolist()],
        "errorTicks": [[round(float(chart.y(e))), numbers.compact(e)] for e in errors.tolist()],
        "choices": [
            [[entry.variant, *entry.point.values()], labels.index(entry.label)]
            for entry in evaluation.plan.entries
        ],
        "settings": [
            _setting(each, chart, words, aims_at_goal=evaluation.aims_at_goal)
            | {"colour": styles[each.entry.variant].colour}
            for each in evaluation.outcomes.values()
        ],
    }


def _chart_for(outcomes: Sequence[Outcome]) -> _Chart:
    """Down to a little below the goal, since runs stop there."""
    errors = np.concatenate([each.mse_band.ravel() for each in outcomes])
    errors = np.append(errors[np.isfinite(errors)], 0.25)
    goal = min(each.entry.settings.goal_mse for each in outcomes)
    low = max(LOWEST_ERROR, min(max(goal, errors.min()), 0.1) / 2)
    budget = max(2, *(int(each.networks.epochs[0].max()) for each in outcomes))
    return _Chart(budget, low, min(10.0, 1.5 * errors.max()))


def _setting(
    outcome: Outcome, chart: _Chart, words: Wording, *, aims_at_goal: bool
) -> dict[str, Any]:
    pace, epochs, goal = outcome.pace, outcome.epochs_shown, outcome.entry.settings.goal_mse
    low, _, high = (chart.line(epochs, band) for band in outcome.mse_band)
    costs = (pace.epochs if aims_at_goal else outcome.networks.epochs[0])[:MAX_SEEDS]
    # Multiples of irrational numbers spread the marks evenly, and the same way every time.
    across, down = np.outer([2**0.5, (1 + 5**0.5) / 2], np.arange(1, len(costs) + 1)) % 1
    x = np.where(np.isfinite(costs), chart.x(costs), MISSED_LEFT + MISSED_WIDTH * across)
    seeds = np.column_stack([x, SEEDS_TOP + SEEDS_HEIGHT * down])
    summary = words("player.stopped", count=f"{outcome.median_epochs_run:,.0f}")
    if aims_at_goal:
        summary = words("player.solved", share=phrases.share(pace, words))
        if math.isfinite(pace.median_epochs.value):
            summary += words("player.median", epochs=phrases.epochs(pace, words))
    if not math.isnan(pace.eta):
        summary = words("player.eta", eta=f"{pace.eta:g}", text=summary)
    if outcome.held_out and not outcome.held_out.auc:
        summary += words("player.held_out", score=numbers.percent(outcome.held_out.score.value))
    return {
        "band": svg_paths.lines([np.vstack([low, high[::-1]])]),
        "goal": f"M0 {chart.y(goal):.0f}H{CHART_WIDTH}" if chart.low < goal < chart.high else "",
        "solved": svg_paths.marks(seeds[np.isfinite(costs)], 3),
        "missed": svg_paths.marks(seeds[np.isinf(costs)], 3),
        "summary": words.sentence(summary),
        "runs": [
            _run(outcome, replay, chart, words, typical=index == 0 and outcome.example is not None)
            for index, replay in enumerate(outcome.replays)
        ],
    }


def _run(
    outcome: Outcome, replay: Replay, chart: _Chart, words: Wording, *, typical: bool
) -> dict[str, Any]:
    last = replay.frames[-1].epoch
    epochs = np.append(outcome.curve_epochs[outcome.curve_epochs < last], last)
    final = outcome.networks.train_mse[0, replay.seed]
    curve = chart.line(epochs, np.append(replay.mse_curve[: len(epochs) - 1], final))
    frames = []
    for frame in replay.frames:
        state = (
            f"status.{replay.status}"
            if frame.epoch == last
            else "player.learning"
            if frame.epoch
            else "player.untrained"
        )
        frames.append(
            {
                "epoch": f"{frame.epoch:,}",
                "state": words(state),
                # The first class has whatever the others leave.
                "regions": [svg_paths.lines(map(_on_screen, rings)) for rings in frame.regions[1:]],
                "lines": svg_paths.lines(_on_screen(frame.lines)),
                "cursor": np.rint(curve[epochs.searchsorted(frame.epoch)]).astype(int).tolist(),
            }
        )
    units = np.array([frame.units for frame in replay.frames], float)
    return {
        "name": words("player.typical" if typical else "player.failed", seed=replay.seed),
        "curve": svg_paths.lines([curve]),
        "frames": frames,
        "units": units.shape[1],
        "sheet": _sheet(units) if units.size else "",
        "tile": units.shape[2],
    }


def _sheet(units: Floats) -> str:
    """One picture with a line of tiles for each frame, and a tile for each hidden unit."""
    shades = np.rint(np.vstack([np.hstack(frame) for frame in units]) * (SHADES - 1)).astype(
        np.uint8
    )
    picture, file = Image.fromarray(shades), io.BytesIO()
    colours = mpl.colormaps["Blues"](np.linspace(0, 0.9, SHADES), bytes=True)
    picture.putpalette(colours[:, :3].tobytes())
    picture.save(file, "PNG")
    return data_url(file.getvalue(), "image/png")


def _on_screen(points: Floats) -> Floats:
    return points * [SIDE, -SIDE] + [0, SIDE]
