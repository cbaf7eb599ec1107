"""Chooses how a table's rows are held out, and refuses a way that cannot work for it."""

import numpy as np
from msgspec.structs import replace

from bp.data.sources import Protocol, Source
from bp.data.splits import copied_in_test_file
from bp.data.table import Table, is_truth_table
from bp.errors import InputError

# Up to here every row is left out in turn, and none can be spared for early stopping.
TINY_ROWS = 40
FOLDS = 5
MAX_LEAVE_ONE_OUT = 500
# With more images than this, one draw of training rows leaves enough to test on.
MANY_IMAGES = 10_000


def with_protocol(source: Source, table: Table) -> Source:
    """`source` with its way of holding out rows settled. `folds` is None where it has no use."""
    unchosen = (source.protocol, source.folds, source.train_rows) == ("auto", None, None)
    if unchosen and source.image and table.info.rows > MANY_IMAGES and not table.info.test_rows:
        source = replace(source, folds=1, train_rows=table.info.rows * (FOLDS - 1) // FOLDS)
    protocol, folds = _protocol(source, table), None
    if protocol == "folds":
        folds = source.folds or max(2, min(FOLDS, _most_folds(table)))
    elif protocol == "holdout" and table.times is None:
        folds = source.folds or FOLDS
    settled = replace(source, protocol=protocol, folds=folds)
    for found, problem in _problems(settled, table):
        if found:
            raise InputError(problem)
    if protocol == "test":
        _check_test_file(table)
    return settled


def count_splits(source: Source, table: Table) -> int:
    """At most how many networks one seed trains."""
    folds = source.folds or 1
    counts = {"leave_one_out": 1 + table.cluster_count, "folds": 1 + folds, "holdout": folds}
    return counts.get(source.protocol, 1)


def _protocol(source: Source, table: Table) -> Protocol:
    if source.protocol != "auto":
        return source.protocol
    if table.info.test_rows:
        return "test"
    if source.train_rows:
        return "holdout"
    if source.folds or table.times is not None:
        return "folds"
    rows = table.training_rows
    distinct = rows[np.unique(table.clusters[rows], return_index=True)[1]]
    # The other rows of a truth table imply nothing about one left out, or the wrong answer.
    if is_truth_table(table.values[distinct]):
        return "none"
    return "leave_one_out" if len(rows) <= TINY_ROWS else "folds"


def _most_folds(table: Table) -> int:
    """The first stretch of a table with a time is only ever learnt from."""
    return table.cluster_count - (table.times is not None)


def _problems(source: Source, table: Table) -> list[tuple[bool, str]]:
    info, protocol = table.info, source.protocol
    classes = max(1, len(info.class_counts))
    units = f"values of {info.group}" if info.group else "distinct rows"
    return [
        (
            (protocol == "test") != bool(info.test_rows),
            "protocol=test and a test= file with labels go together",
        ),
        (
            (protocol == "holdout") != bool(source.train_rows),
            "protocol=holdout and train_rows go together",
        ),
        (
            not classes <= (source.train_rows or classes) <= max(classes, info.rows - classes),
            f"train_rows must be from {classes} to {info.rows - classes}",
        ),
        (protocol == "folds" and source.folds == 1, "folds=1: cross-validation needs 2 or more"),
        (
            protocol == "folds" and _most_folds(table) < (source.folds or 0),
            f"{table.cluster_count} {units} are too few for {source.folds} folds",
        ),
        (
            protocol == "leave_one_out" and table.times is not None,
            f"leave-one-out would learn from rows later than the tested one, by {info.time}; "
            "give protocol=folds or time=none",
        ),
        (
            protocol == "leave_one_out" and not 3 <= table.cluster_count <= MAX_LEAVE_ONE_OUT,
            f"leave-one-out needs 3 to {MAX_LEAVE_ONE_OUT} {units}; give protocol=folds or none",
        ),
    ]


def _check_test_file(table: Table) -> None:
    train, test = table.training_rows, table.test_rows
    if table.groups is not None and np.isin(table.groups[test], table.groups[train]).any():
        raise InputError(
            f"the test file shares values of {table.info.group} with the table, which can inflate "
            "its score; give group=none if that is intended"
        )
    times = table.times
    if times is not None and np.fmin.reduce(times[test]) < np.fmax.reduce(times[train]):
        raise InputError(
            f"by {table.info.time}, the test file has rows from before the table's last, which can "
            "inflate its score; give time=none if that is intended"
        )
    if copied_in_test_file(table).mean() > 0.5:
        raise InputError("most of the table's rows are in the test file too; leave out test=")
