import numpy as np
import pytest

from bp.data.table import Note
from bp.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")

NAN = np.nan
TRAIN = """who,on,colour,x,y
p,13/01/2024,red,0.5,a
p,14/01/2024,blue,0.7,b
q,15/01/2024,red,0.1,a
q,16/01/2024,blue,0.9,b
"""
TEST = """y,X,colour,on,who
b,0.3,red,01/02/2024,q
c,0.4,green,02/02/2024,r
?,0.6,blue,03/02/2024,r
"""


def test_test_rows_are_coded_like_the_training_rows(read):
    table = read(TRAIN, TEST, group="who")
    assert table.in_test.tolist() == [False] * 4 + [True] * 3
    np.testing.assert_array_equal(table.values[4:], [[1, 0.3], [NAN, 0.4], [0, 0.6]])
    np.testing.assert_array_equal(table.labels[:, 0], [0, 1, 0, 1, 1, 2, NAN])
    assert table.groups.tolist() == [0, 0, 1, 1, 1, 2, 2]
    assert (np.diff(table.times) / 86_400).tolist() == [1, 1, 1, 16, 1, 1]
    info = table.info
    assert (info.rows, info.test_rows, info.unlabelled) == (4, 2, 1)
    assert (info.schema.classes, info.class_counts) == (("a", "b", "c"), (2, 2, 0))
    fields = {"column": "y", "line": 3, "value": "c", "file": "test.csv"}
    assert info.notes[-1] == Note("test_only_class", fields)


def test_the_subject_and_the_time_may_be_absent(read):
    table = read(TRAIN, "colour,x,y\nred,1,a\nred,2,b\n", group="who")
    assert table.groups.tolist() == [0, 0, 1, 1, 2, 3]
    assert np.isnan(table.times[4:]).all()


def test_files_without_names_are_matched_by_position(read):
    table = read("1.5,2,7\n2.5,3,1\n0.5,5,2\n3.5,1,4\n", "9.5,8,6\n", target=("1", "3"))
    assert (table.values[-1].tolist(), table.labels[-1].tolist()) == ([8], [9.5, 6])


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("colour,x\nred,1\n", "needs the target column 'y'"),
        ("colour,x,y\nred,1,\n", "no row has a label"),
        ("colour,x,y\nred,1,0\n", "none of the training table's classes"),
        ("colour,y\nred,a\n", "missing column 'x'"),
        ("colour,x,y,y\nred,1,a,b\n", "both named 'y'"),
    ],
)
def test_refusals_name_the_test_file(read, test, cause):
    with pytest.raises(InputError, match=rf"test\.csv: .*{cause}"):
        read(TRAIN, test, group="who")
