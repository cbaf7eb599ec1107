import csv
import io
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bp.data.reader import read_new_rows, read_table
from bp.data.table import Feature, ReadOptions, Schema
from bp.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")
quick = settings(derandomize=True, deadline=None, database=None, max_examples=150)

NUMBERS = st.floats(allow_nan=False, allow_infinity=False)
AWKWARD_CELLS = st.sampled_from(
    [*'012ab?-,"是\0', "", "None", "inf", "1e308", "-1e308", "1,234", "id", "total", "2024-01-05"]
)
AWKWARD_TABLES = st.integers(1, 4).flatmap(
    lambda width: st.lists(st.lists(AWKWARD_CELLS, min_size=width, max_size=width).map(";".join))
)
SCHEMA = Schema(
    features=(Feature("a", 0), Feature("b", 1, ("a", "1"))),
    targets=("y",),
    target_positions=(2,),
    columns=3,
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("tables") / "table.csv"


@quick
@given(
    rows=st.lists(st.tuples(NUMBERS, NUMBERS), min_size=4, max_size=12),
    separator=st.sampled_from(",;\t |"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    header=st.booleans(),
)
def test_a_saved_table_reads_back(path, rows, separator, line_end, quoting, encoding, header):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([["a", "b", "y"]] * header)
    writer.writerows([*row, "否是"[index % 2]] for index, row in enumerate(rows))
    path.write_bytes(text.getvalue().encode(encoding))

    table = read_table(path, ReadOptions(keep=("1",)))
    np.testing.assert_array_equal(table.values, rows)
    np.testing.assert_array_equal(table.labels[:, 0], np.arange(len(rows)) % 2)
    np.testing.assert_array_equal(read_new_rows(path, table.info.schema)[0], rows)


@quick
@given(content=st.binary() | AWKWARD_TABLES.map(lambda lines: "\n".join(lines).encode()))
def test_any_file_is_read_or_refused(path, content):
    path.write_bytes(content)
    with suppress(InputError):
        read_table(path, ReadOptions())
    with suppress(InputError):
        read_table(path, ReadOptions(group="1", time="2"), path)
    with suppress(InputError):
        read_new_rows(path, SCHEMA)
