"""The column to predict: which it is, whether it holds classes, and its labels."""

import re

import numpy as np
from numpy.typing import NDArray

from bp.data.reader.column import FEW_VALUES, Column
from bp.data.reader.parsing import fold, is_number
from bp.data.reader.screening import evident_reason, leading_reason, words_of
from bp.data.table import Task
from bp.errors import InputError

MAX_CLASSES = 100
MAX_GUESSED_CLASSES = 20
MIN_REGRESSION_ROWS = 4
MIN_ROWS_TO_COMPARE = 20
CLASS_NAME = re.compile(r"class|label|species|类别|分类|标签|好瓜")
TARGET_NAME = re.compile(rf"{CLASS_NAME.pattern}|target|diagnosis|outcome|survived|目标")
# Common enough among the inputs that they vouch only for a last column.
OUTPUT_NAME = re.compile(
    rf"\b({TARGET_NAME.pattern}|y|output|response|result|price|quality|score|结果|价格)\b"
)


def default_target(columns: list[Column]) -> Column:
    """The last column, unless the file gives a reason to doubt it."""
    *others, last = columns
    if OUTPUT_NAME.search(words_of(last.name)):
        return last
    others = [column for column in others if evident_reason(column) is None]
    if others and leading_reason(others[0], regression=False):
        others = others[1:]
    likely = next((c for c in others if TARGET_NAME.fullmatch(words_of(c.name))), None)
    if reason := evident_reason(last):
        if not others:
            return last
        doubt = f"is not usable ({reason.replace('_', ' ')})"
        likely = likely or next(filter(_has_few_values, reversed(others)), others[-1])
    else:
        doubt = "may not be the one to predict"
        likely = likely or _leading_class_column(others, last)
    if likely is None:
        return last
    raise InputError(
        f"the last column, {last.name!r}, {doubt}; the likely target is {likely.name!r}, "
        f"so say target={_as_argument(likely)}, or name another"
    )


def _as_argument(column: Column) -> str:
    return column.name if column.named and column.name.isidentifier() else str(column.position + 1)


def _has_few_values(column: Column) -> bool:
    if not column.is_numeric:
        return 1 < len(column.categories) <= len(column.rows) / 2
    levels = len(np.unique(column.present))
    return column.is_whole and 1 < levels <= min(FEW_VALUES, len(column.rows) / 2)


def _leading_class_column(others: list[Column], last: Column) -> Column | None:
    """A first column of classes before nothing but measurements, as in many UCI files."""
    if len(others) < 2 or not _has_few_values(others[0]):
        return None
    first, *measurements = [*others, last]
    if not all(column.is_numeric and not _has_few_values(column) for column in measurements):
        return None
    codes = first.codes(first.categories)
    sorted_by_it = np.count_nonzero(np.diff(codes)) < len(first.categories)
    if sorted_by_it or any(_explained_share(codes, column) > 0.5 for column in measurements):
        return first
    return None


def _explained_share(codes: NDArray[np.float64], column: Column) -> float:
    """The share of a column's variance that lies between the groups."""
    known = np.isfinite(codes) & np.isfinite(column.values)
    values, groups = column.values[known], codes[known].astype(int)
    if len(values) < MIN_ROWS_TO_COMPARE or values.min() == values.max():
        return 0
    values = values / np.abs(values).max()
    means = np.bincount(groups, values) / np.maximum(np.bincount(groups), 1)
    return float(means[groups].var() / values.var())


def guess_task(target: Column) -> Task:
    if not target.is_numeric:
        return "classification"
    _, counts = np.unique(target.present, return_counts=True)
    if len(counts) <= 2:
        return "classification"
    if not target.is_whole or len(counts) > counts.sum() / 2:
        return "regression"
    named_as_classes = CLASS_NAME.fullmatch(words_of(target.name))
    if len(counts) <= (MAX_CLASSES if named_as_classes else FEW_VALUES):
        return "classification"
    is_small_set = len(counts) <= MAX_GUESSED_CLASSES and counts.min() > 1
    return "classification" if is_small_set else "regression"


def read_quantities(target: Column) -> NDArray[np.float64]:
    """The labels of a regression."""
    labels = target.numbers(", or choose another target= or task=")
    if len(target.present) < MIN_REGRESSION_ROWS:
        raise InputError(
            f"a regression needs {MIN_REGRESSION_ROWS} rows with a value in {target.name!r}, "
            f"and there are {len(target.present)}"
        )
    if target.present.min() == target.present.max():
        raise InputError(f"the target {target.name!r} has only one value, so nothing to learn")
    return labels


def find_classes(target: Column) -> dict[str, int]:
    """Rows per class. A label that is not among the classes marks a row to predict."""
    classes = dict(target.categories)
    if len(classes) == 1:
        classes = {t: n for t, n in target.spellings.items() if t in classes or fold(t) == "-"}
    if "None" in classes and _none_means_unlabelled(target, classes):
        del classes["None"]
    if not classes:
        raise InputError(f"the target {target.name!r} is empty; choose another with target=")
    if len(classes) == 1:
        raise InputError(
            f"the target {target.name!r} has only one class, {next(iter(classes))!r}, "
            "and at least two are needed"
            + (
                "; labels that differ only in letter case count as one"
                * bool(target.merged_cases())
            )
        )
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"the target {target.name!r} has {len(classes):,} classes, past the limit of "
            f"{MAX_CLASSES}; choose another target=, or task=regression for a quantity"
        )
    return classes


def _none_means_unlabelled(target: Column, classes: dict[str, int]) -> bool:
    """Tell Python's None from the class in None, Mild, Severe."""
    count = classes["None"]
    others = {label: rows for label, rows in classes.items() if label != "None"}
    if len(others) < 2:
        return count == 1
    appended = count < min(others.values()) and set(target.texts()[-count:]) == {"None"}
    return count == 1 or appended or not any(label[0].isupper() for label in others)


def check_class_sizes(target: Column, classes: dict[str, int]) -> None:
    """A class with one row cannot be both trained on and tested."""
    sizes = list(classes.values())
    if 1 in sizes:
        index = int(np.argmax(target.codes(classes) == sizes.index(1)))
        advice = ", or say task=regression" if all(map(is_number, classes)) else ""
        advice += ", or say header=true" if index == 0 and not target.named else ""
        raise InputError(
            f"{target.cite(index)} is a class with a single row, too small to split; "
            f"correct or remove the row, or add more{advice}"
        )
