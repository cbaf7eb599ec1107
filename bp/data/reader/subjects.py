"""The column that says which subject a row belongs to: a patient, an animal or a batch.

A network can recognise a subject that it has seen, so such rows must be held out together. The
sign of a subject is that its rows are alike, which the intraclass correlation (ICC) measures.
"""

import re

import numpy as np

from bp.data.reader.association import (
    Codes,
    Floats,
    compared,
    is_sorted,
    level_codes,
    level_means,
    scores,
)
from bp.data.reader.column import Column
from bp.data.reader.intraclass import chance_of_one_label_each, has_one_label_each, likeness
from bp.data.reader.labels import Labels
from bp.data.reader.questions import argument
from bp.data.reader.screening import ID_NAME, is_consecutive
from bp.errors import InputError

SUBJECT_NAME = re.compile(
    r"(subject|subj|patient|participant|person|animal|mouse|rat|donor|speaker|user|batch|qid"
    r"|proband|paciente|paziente|sujet|sujeto|пациент|患者|病人|受试者|被试|被験者|批次)"
    r"( ?(id|no|nr|number|code|name|编号|号))?\.?"
)
MIN_SUBJECTS = 6
# So few levels are subjects only under such a name, or if both inputs and label point to it.
FEWEST_SUBJECTS = 4
MANY_SUBJECTS = 20
MAX_CANDIDATES = 200
SAMPLED_ROWS, MIN_SAMPLED_PER_LEVEL = 5000, 20
FALSE_ALARM_RATE = 0.001
# Three sizes of ICC. An ordinary category may reach the first on several inputs, and the second
# on a label or on other categories.
WEAK, CLEAR, STRONG = 0.15, 0.35, 0.5


def find_subjects(
    candidates: list[Column], inputs: list[Column], identifiers: list[Column], labels: Labels
) -> Column | None:
    """The column of subjects, if any. `identifiers` are candidates that are dropped anyway."""
    candidates = [column for column in candidates if not column.is_numeric or column.is_whole]
    repeated = [column for column in candidates if _has_subject_sizes(column)]
    if len(repeated) > MAX_CANDIDATES:
        # In a table of thousands of counts or pixels, a subject stands near one end.
        repeated = repeated[: MAX_CANDIDATES // 2] + repeated[-MAX_CANDIDATES // 2 :]
    named = [
        column
        for column in candidates
        if SUBJECT_NAME.fullmatch(column.words)
        and FEWEST_SUBJECTS <= column.level_count < len(_known(column))
    ]
    strengths = _strengths(repeated, inputs, labels) if repeated else {}
    # A subject's age fits too, so a column that looks like a code goes before a measurement.
    codes = [column for column in strengths if _looks_like_code(column)]
    found = [column for column in named if column in strengths] or codes or named or [*strengths]
    if found:
        # Sessions lie within subjects, and holding out the wider unit is the safe choice.
        best = max(strengths.get(column, 0) for column in found)
        close = [column for column in found if strengths.get(column, 0) >= 0.9 * best]
        return min(close, key=lambda column: (column.is_numeric, column.level_count))
    _ask_about_blocks([column for column in repeated if column in inputs], labels)
    return next(filter(_has_a_few_repeats, identifiers), None)


def _known(column: Column) -> Floats:
    return column.as_numbers[~np.isnan(column.as_numbers)]


def _has_subject_sizes(column: Column) -> bool:
    """Whether most values recur, and no few of them fill the column, as 0 does among pixels."""
    rows, levels = len(_known(column)), column.level_count
    if not FEWEST_SUBJECTS <= levels <= rows * 0.75 or 2 * rows < len(column.rows):
        return False
    effective_levels = 1 / np.square(np.bincount(level_codes(_known(column))) / rows).sum()
    return bool(effective_levels >= (max(2, levels / 4) if column.is_numeric else 2))


def _has_a_few_repeats(column: Column) -> bool:
    """A value that fills much of a column, such as "unknown", is not one subject."""
    largest = np.bincount(level_codes(_known(column))).max()
    return bool(1 < largest <= max(3, len(column.rows) / 5))


def _looks_like_code(column: Column) -> bool:
    return not column.is_numeric or is_consecutive(column) or bool(ID_NAME.search(column.words))


def _strengths(
    candidates: list[Column], inputs: list[Column], labels: Labels
) -> dict[Column, float]:
    """The candidates whose rows are alike enough for subjects, each with its evidence."""
    probes = compared(inputs)
    columns = [*(column.as_numbers for column in probes), *labels.values.T]
    matrix = scores(columns, labels.rows)
    # Copies of a row would make every column look like subjects, so each row counts once.
    fingerprints = (matrix * np.random.default_rng(0).random(len(columns))).sum(axis=1)
    distinct = np.unique(fingerprints, return_index=True)[1]
    rows, (values, outcomes) = labels.rows[distinct], np.hsplit(matrix[distinct], [len(probes)])
    if labels.classes:
        # Rows of one class are alike too, and that is what the network should learn.
        classes = level_codes(outcomes[:, 0])
        values = values - level_means(classes, values)[classes]

    strengths = {}
    for column in candidates:
        known = np.flatnonzero(~np.isnan(column.as_numbers[rows]))
        codes = level_codes(column.as_numbers[rows[known]])
        sample = _sample(codes)
        strength = _strength(
            level_codes(codes[sample]),
            values[known[sample]][:, [probe is not column for probe in probes]],
            outcomes[known[sample]],
            rows=len(codes),
            classes=len(labels.classes),
            ordered=column.is_numeric,
            measured=2 * sum(probe.is_numeric for probe in probes) >= len(probes) - 1,
            alpha=FALSE_ALARM_RATE / len(candidates),
        )
        if strength:
            strengths[column] = strength
    return strengths


def _sample(codes: Codes) -> Codes:
    """Enough rows of each level to judge it by, so that a long table stays quick."""
    sizes = np.bincount(codes)
    share = max(MIN_SAMPLED_PER_LEVEL, SAMPLED_ROWS / max(len(sizes), 1)) / sizes
    return np.flatnonzero(np.random.default_rng(0).random(len(codes)) < share[codes])


def _strength(
    codes: Codes,
    inputs: Floats,
    outcomes: Floats,
    *,
    rows: int,
    classes: int,
    ordered: bool,
    measured: bool,
    alpha: float,
) -> float:
    """The sum of the inputs' and the label's ICC if the levels are subjects, and otherwise 0.

    `rows` counts the rows before sampling. `measured` says that the inputs are mostly numbers.
    `alpha` is the level of significance.
    """
    levels = int(codes.max(initial=0)) + 1
    if not FEWEST_SUBJECTS <= levels < len(codes):
        return 0
    # An ordinary category may shift one input, so the most alike input does not count.
    of_inputs = likeness(codes, inputs, ordered=ordered, skip=1)
    of_label = likeness(codes, outcomes, ordered=ordered, skip=0)
    label_p_value = max(of_label.p_value, chance_of_one_label_each(codes, outcomes[:, 0]))
    label_icc = of_label.icc if label_p_value < alpha else 0
    needed = STRONG if not measured else WEAK if label_icc >= CLEAR else CLEAR
    # An ordinary category may shift the label too. But it has few levels, and does not fix it.
    are_many = levels >= MANY_SUBJECTS and levels**2 >= rows
    fixes_label = levels > classes and has_one_label_each(codes, outcomes[:, 0])
    by_inputs = of_inputs.icc >= needed and of_inputs.p_value < alpha
    by_label = label_icc >= STRONG and (are_many or fixes_label)
    are_subjects = (by_inputs or by_label) if levels >= MIN_SUBJECTS else (by_inputs and by_label)
    return max(of_inputs.icc, 0) + max(of_label.icc, 0) if are_subjects else 0


def _ask_about_blocks(inputs: list[Column], labels: Labels) -> None:
    """Subjects that were numbered class by class look just like an input with a threshold."""
    for column in filter(is_consecutive, inputs if labels.classes else []):
        rows = labels.rows[~np.isnan(column.as_numbers[labels.rows])]
        if column.level_count < max(MIN_SUBJECTS, 2 * len(labels.classes)) or not len(rows):
            continue
        codes, classes = level_codes(column.as_numbers[rows]), labels.values[rows, 0]
        is_designed = is_sorted(column.as_numbers) or np.ptp(np.bincount(codes)) == 0
        if (
            is_designed
            and has_one_label_each(codes, classes)
            and chance_of_one_label_each(codes, classes) < FALSE_ALARM_RATE
        ):
            raise InputError(
                f"rows with the same {column.name!r} always have the same class, so it may number "
                f"subjects; say group={argument(column)} if it does, "
                "or group=none if it is an input"
            )


def subject_codes(columns: list[Column], rows: int) -> Codes:
    """A code for each of `rows` rows, of which `columns` name the first, one file after another.

    A row without a subject gets a code of its own.
    """
    subjects = [name for column in columns for name in column.categories]
    keys = dict(zip(map(columns[0].key, subjects), subjects, strict=True))
    named = np.concatenate([column.codes(list(keys.values())) for column in columns])
    codes = np.append(named, np.full(rows - len(named), np.nan))
    missing = np.isnan(codes)
    codes[missing] = len(keys) + np.arange(missing.sum())
    return codes.astype(np.int64)
