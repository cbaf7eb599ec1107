"""What the target columns hold: classes or quantities."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bp.data.reader.column import FEW_VALUES, Column
from bp.data.reader.parsing import fold, is_number
from bp.data.table import Note, Task
from bp.errors import InputError

MAX_CLASSES = 100
MAX_GUESSED_CLASSES = 20
MIN_REGRESSION_ROWS = 4
CLASS_NAME = re.compile(r"class|label|species|类别|分类|标签|好瓜")


@dataclass(frozen=True)
class Labels:
    """`values` is rows × targets. `classes` gives the rows per class, and is empty for numbers."""

    values: NDArray[np.float64]
    classes: dict[str, int]

    @property
    def rows(self) -> NDArray[np.int64]:
        """The rows that have a label."""
        return np.flatnonzero(~np.isnan(self.values[:, 0]))


def read_labels(targets: list[Column], task: Task | None) -> Labels:
    if len(targets) > 1 and task == "classification":
        raise InputError("several targets must be numbers; for classes, give target= one column")
    if len(targets) == 1 and (task or _guess_task(targets[0])) == "classification":
        classes = _find_classes(targets[0])
        return Labels(targets[0].codes(classes)[:, None], classes)
    labels = Labels(read_quantities(targets), {})
    for target, values in zip(targets, labels.values[labels.rows].T, strict=True):
        if len(values) < MIN_REGRESSION_ROWS:
            raise InputError(
                f"a regression needs {MIN_REGRESSION_ROWS} labelled rows, and {target.name!r} "
                f"has {len(values)}; add rows, or choose another target="
            )
        if values.min() == values.max():
            raise InputError(
                f"the target {target.name!r} has only one value; choose another with target="
            )
    return labels


def read_quantities(targets: list[Column]) -> NDArray[np.float64]:
    advice = ", or choose another target= or task="
    if len(targets) > 1:
        advice = ", or give target= only columns of numbers"
    values = np.column_stack([target.numbers(advice) for target in targets])
    values[np.isnan(values).any(axis=1)] = np.nan
    return values


def _guess_task(target: Column) -> Task:
    if not target.is_numeric:
        return "classification"
    _, counts = np.unique(target.present, return_counts=True)
    if len(counts) <= 2:
        return "classification"
    if not target.is_whole or len(counts) > counts.sum() / 2:
        return "regression"
    if len(counts) <= (MAX_CLASSES if CLASS_NAME.fullmatch(target.words) else FEW_VALUES):
        return "classification"
    is_small_set = len(counts) <= MAX_GUESSED_CLASSES and counts.min() > 1
    return "classification" if is_small_set else "regression"


def named_classes(target: Column) -> dict[str, int]:
    """Rows per class. A label that is not among the classes marks a row to predict."""
    classes = dict(target.categories)
    if target.declared:
        return classes
    if len(classes) == 1:
        classes = {t: n for t, n in target.spellings.items() if t in classes or fold(t) == "-"}
    if "None" in classes and _none_means_unlabelled(target, classes):
        del classes["None"]
    return classes


def _find_classes(target: Column) -> dict[str, int]:
    classes = named_classes(target)
    if not classes:
        raise InputError(f"the target {target.name!r} is empty; choose another with target=")
    if len(classes) == 1:
        merged = " (labels that differ only in letter case count as one)"
        raise InputError(
            f"the target {target.name!r} has only one class, {next(iter(classes))!r}"
            f"{merged * bool(target.merged_spellings())}; choose another with target="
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


def single_row_classes(target: Column, labels: Labels, *, may_be_header: bool) -> list[Note]:
    """Notes on the classes with one row, which cannot be both trained on and tested.

    `may_be_header` says that the first row was taken for data on a guess.
    """
    single = [code for code, size in enumerate(labels.classes.values()) if size == 1]
    rows = np.flatnonzero(np.isin(labels.values[:, 0], single)).tolist()
    if 2 * len(rows) > len(labels.rows):
        advice = ", or say task=regression" * all(map(is_number, labels.classes))
        raise InputError(
            f"{target.cite(rows[0])} is a class with a single row, as are most of the labels; "
            f"choose another target={advice}"
        )
    if may_be_header and 0 in rows:
        raise InputError(
            f"{target.cite(0)} occurs only once, so that line may be a header; "
            "say header=true if it is, or header=false if it is a class with a single row"
        )
    texts = target.texts()
    for row in rows:
        if texts[row] == target.heading:
            raise InputError(
                f"{target.cite(row)} repeats the header; remove the line, or choose another target="
            )
    return [target.note("single_row_class", row) for row in rows]
