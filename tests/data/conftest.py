import re

import pytest

from bp.data.reader import read_table
from bp.data.table import ReadOptions
from bp.errors import InputError
from tests.data.tables import as_csv

LISTS = ("target", "ignore", "keep")


@pytest.fixture
def save(tmp_path):
    """Write bytes, text or a dictionary of columns to a file."""

    def save(content, name="table.csv"):
        content = as_csv(content) if isinstance(content, dict) else content
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(save):
    def read(content, test=None, **options):
        test_file = None if test is None else save(test, "test.csv")
        return read_table(save(content), ReadOptions(**options), test_file)

    return read


@pytest.fixture
def answers(read):
    """Expect a question, and read the table again with each answer that it offers."""

    def answers(content, **options):
        with pytest.raises(InputError) as question:
            read(content, **options)
        tables = {}
        for answer in re.findall(r"(?:\w+=(?:\[\S*\]|\w+) ?)+", str(question.value)):
            given = {}
            for key, value in (argument.split("=") for argument in answer.split()):
                listed = tuple(value.strip("[]").split(","))
                given[key] = (
                    listed if key in LISTS else {"true": True, "false": False}.get(value, value)
                )
            tables[answer.strip()] = read(content, **(options | given))
        return tables

    return answers
