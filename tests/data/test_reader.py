import re

import numpy as np
import pytest

from bp.data.reader import archive, grid, read_new_rows, read_table
from bp.data.table import Note, ReadOptions
from bp.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")

NAN = np.nan
MELONS = """编号,色泽,密度,好瓜
1,青绿,0.697,是
2,乌黑,0.774,是
3,乌黑,?,是
4,青绿,0.608,否
5,乌黑,0.556,否
6,青绿,0.403,否
"""
MELON_VALUES = [[1, 0.697], [0, 0.774], [0, NAN], [1, 0.608], [0, 0.556], [1, 0.403]]


def table_of(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(";".join(map(str, row)) + "\n" for row in rows)


def with_labels(**columns):
    rows = len(next(iter(columns.values())))
    return table_of(**columns, z=[i % 3 / 4 for i in range(rows)], kind=("ab" * rows)[:rows])


@pytest.mark.parametrize(
    "content",
    [
        *(MELONS.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk")),
        *(MELONS.replace(",", separator) for separator in ("\t", " \t ", "，", " , ", "|")),
        MELONS.replace(",", ";").replace(".", ","),
        MELONS.replace("\n", ",\r\n\r\n"),
        MELONS.replace("\n", "\r"),
        MELONS.partition("\n")[2],
        "Melons of 2024\n\n" + MELONS,
        "Melons,,,\nRows:,6,,\n,,,\n" + MELONS + ",,,\n",
        f"```csv\n{MELONS}```\n",
        MELONS.replace("好瓜\n", "好瓜\n-,,-,\n"),
        MELONS + "合计,,3.038,\n",
    ],
)
def test_save_styles_give_the_same_table(read, content):
    table = read(content)
    np.testing.assert_array_equal(table.values, MELON_VALUES)
    assert table.labels[:, 0].tolist() == [1, 1, 1, 0, 0, 0]
    assert table.info.schema.classes == ("否", "是")
    assert list(table.info.dropped.values()) == ["row_number"]
    assert table.info.missing == 1


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "2,000", "−3", "１２"], [1234.5, 2000, -3, 12]),
        (["1.234,5", "2.000", "1 000", "0,5"], [1234.5, 2000, 1000, 0.5]),
        (["$5", "50%", "None", "#DIV/0!"], [5, 0.5, NAN, NAN]),
        (["1e300", "-1.7e308", "1.7e308", ".5"], [1e300, -1.7e308, 1.7e308, 0.5]),
    ],
)
def test_number_spellings(read, cells, numbers):
    np.testing.assert_array_equal(read(with_labels(x=cells)).values[:, 0], numbers)


@pytest.mark.parametrize(
    ("labels", "classes", "unlabelled"),
    [
        ("10 9 10 9.0 9 ?", ("9", "10"), 1),
        ("Yes Yes ＹＥＳ no no NO", ("no", "Yes"), 0),
        ("是 否 是 否 是 None", ("否", "是"), 1),
        ("None Mild None Mild Bad Bad", ("Bad", "Mild", "None"), 0),
        ("none soft none soft hard hard", ("hard", "none", "soft"), 0),
        ("+ - + - + ?", ("+", "-"), 1),
        ("3.1 3.10 3.9 3.1 3.10 3.9", ("3.1", "3.10", "3.9"), 0),
        ("01 1 01 1 2 2", ("01", "1", "2"), 0),
        ("A B AB O NA A B O AB", ("A", "AB", "B", "O"), 1),
        ("EU NA EU NA AS AS", ("AS", "EU", "NA"), 0),
        ("a b - a b -", ("a", "b"), 2),
    ],
)
def test_classes(read, labels, classes, unlabelled):
    info = read(
        table_of(x=[0.5] * len(labels.split()), y=labels.split()), task="classification"
    ).info
    assert (info.schema.classes, info.unlabelled) == (classes, unlabelled)


@pytest.mark.parametrize(
    ("name", "spell", "reason"),
    [
        ("PassengerId", lambda i: i * 37, "identifier"),
        ("code", lambda i: f"K{i}", "identifier"),
        ("remark", lambda i: f"seen {i} times", "free_text"),
        ("day", lambda i: f"2024-01-{i % 3 + 10}", "date"),
        ("day", lambda i: f"{i} Jan 2024", "date"),
        ("date", lambda i: 45000 + i, "date"),
        ("blank", lambda i: "", "empty"),
    ],
)
def test_dropped_columns(read, name, spell, reason):
    content = with_labels(**{name: [spell(i) for i in range(1, 13)]})
    assert read(content).info.dropped == {name: reason}


def test_overrides(read):
    table = read(MELONS, keep=("1",), ignore=("色泽",), target=("密度",))
    assert table.info.dropped == {"色泽": "ignored"}
    assert table.info.schema.task == "regression"
    assert read(MELONS, categorical=("密度",)).info.schema.features[1].categories[0] == "0.403"
    assert read("5,7\n1,0\n2,0\n4,1\n3,1\n", header=True).info.schema.targets == ("7",)


def test_repeated_names_stay_apart(read):
    features = read("a,a,,y\n" + ".5,1,2,p\n.6,1,2,q\n" * 2).info.schema.features
    assert [feature.name for feature in features] == ["a", "a (2)", "column 3"]


def test_categories_are_capped(read):
    info = read(with_labels(town=[f"t{i % 150}" for i in range(1500)])).info
    assert len(info.schema.features[0].categories) == 100
    assert (info.notes[-1].kind, info.notes[-1].fields["count"]) == ("rare_categories", 500)


def test_wild_value(read):
    info = read(with_labels(x=[0.1, 0.2, 40.608, 0.3, 0.4, 0.5, 0.6, 0.7])).info
    assert info.notes[-1] == Note("wild_value", {"column": "x", "line": 4, "value": "40.608"})


@pytest.mark.parametrize("labels", ["0110", "0001"])
def test_truth_tables(read, labels):
    table = read("".join(f"{i // 2},{i % 2},{label}\n" for i, label in enumerate(labels)))
    assert table.values.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert table.info.schema.classes == ("0", "1")


def test_a_lone_sequence_is_an_input(read):
    table = read("".join(f"{x},{x * x}\n" for x in range(10)))
    assert (table.info.schema.task, table.values.shape) == ("regression", (10, 1))


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "empty"),
        (bytes(range(256)) * 9, {}, "binary"),
        (b"PK\x03\x04 and no more", {}, "damaged"),
        ("a,b,c\n", {}, "no rows"),
        (MELONS.replace("否", "是"), {}, "only one class"),
        (MELONS, {"target": ("1",), "task": "classification"}, "line 2: .* single row.*target="),
        (
            "c,k\nr,a\nr,a\ng,b\ng,b\nr,b\nc,k\ng,a\n",
            {"header": True},
            "line 7: .* repeats the header",
        ),
        (MELONS, {"target": ("色泽", "密度")}, "not a number.*target="),
        (MELONS, {"target": ("好瓜",), "group": "好瓜"}, "both target= and group="),
        (MELONS, {"time": "色泽"}, "cannot be read as a date"),
        (MELONS, {"encoding": "klingon"}, "encoding=klingon is not known"),
        (MELONS, {"encoding": "ascii"}, "not valid ascii"),
        (MELONS, {"sheet": "1"}, "for workbooks"),
        (MELONS.replace("0.608", "about 1"), {}, "line 5: 'about 1' .* not a number"),
        (MELONS.replace("0.608", "inf"), {}, "line 5: .* infinite"),
        (MELONS.replace("0.608,", ""), {}, "line 5 has 3 cells"),
        (MELONS.replace("0.608,", '0.608,"'), {}, "line 5: a quote"),
        (MELONS.replace("好瓜\n", "好瓜\n,,g/mL,\n"), {}, "line 2: 'g/mL'"),
        ("x\ty\n" + "1,234\ta\n2,345\tb\n" * 2, {}, "line 2: .* thousands comma"),
        (MELONS, {"target": ("好",)}, "nearest is '好瓜'"),
        (MELONS, {"ignore": ("2", "3")}, "no features"),
        (table_of(x=[0.5] * 202, y=[f"c{i // 2}" for i in range(202)]), {}, "101 classes"),
        ("".join(f"{i // 4},{i}.5,{i * i}\n" for i in range(12)), {}, "target=1"),
        (table_of(label="abab", x="1357", colour="rrgg"), {}, "target=label"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_file_and_the_cause(read, content, options, cause):
    with pytest.raises(InputError) as refusal:
        read(content, **options)
    assert re.fullmatch(rf".*table\.csv: .*{cause}.*", str(refusal.value))


@pytest.mark.parametrize(("name", "cause"), [("absent.csv", "no such file"), ("", "folder")])
def test_paths_that_are_not_files(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / name, ReadOptions())


@pytest.mark.parametrize(("module", "limit"), [(archive, "MAX_FILE_BYTES"), (grid, "MAX_CELLS")])
def test_size_limits(read, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(InputError, match="past the limit"):
        read(MELONS)


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("extra, 密 度 ,色泽\nx,0.5,乌黑\n", [[0, 0.5]]),
        ("9,青绿,0.5,是\n", [[1, 0.5]]),
        ("9,青绿,0.5\n", [[1, 0.5]]),
        ("青绿,\n", [[1, NAN]]),
        ("色泽,密度\n青绿,1\n,\n乌黑,2\n,\n", [[1, 1], [NAN, NAN], [0, 2]]),
        ("浅白,?\n青绿,1\n", [[NAN, NAN], [1, 1]]),
    ],
)
def test_rows_to_predict(read, save, content, values):
    schema = read(MELONS).info.schema
    np.testing.assert_array_equal(read_new_rows(save(content), schema)[0], values)


def test_one_column_to_predict(read, save):
    schema = read(MELONS, ignore=("密度",)).info.schema
    values, *_, notes = read_new_rows(save("色泽\n浅白\n青绿\n"), schema)
    np.testing.assert_array_equal(values, [[NAN], [1]])
    fields = {"column": "色泽", "line": 2, "value": "浅白", "count": 1}
    assert notes[-1] == Note("unseen_categories", fields)


def test_a_missing_column_is_named(read, save):
    schema = read(MELONS).info.schema
    with pytest.raises(InputError, match="missing column '密度'"):
        read_new_rows(save("色泽,重量\n青绿,3\n"), schema)


@pytest.mark.parametrize("header", ["密度,色泽,密度", "密 度,色泽,密  度"])
def test_two_columns_of_one_name_are_refused(read, save, header):
    schema = read(MELONS).info.schema
    with pytest.raises(InputError, match="columns 1 and 3 are both named '密度'"):
        read_new_rows(save(f"{header}\n0.5,青绿,0.7\n"), schema)


def test_a_model_trained_on_two_columns_of_one_name_reads_both(read, save):
    content = "a,a,y\n" + ".5,1,p\n.6,2,q\n" * 2
    table = read(content)
    np.testing.assert_array_equal(read_new_rows(save(content), table.info.schema)[0], table.values)


def test_a_category_is_found_under_another_spelling_of_its_number(read, save):
    schema = read(with_labels(x=["0.5", "3.1", "3.10"] * 2), categorical=("x",)).info.schema
    values, *_ = read_new_rows(save("x,z\n0.50,1\n3.10,1\n3.1,1\n"), schema)
    assert values[:, 0].tolist() == [0, 2, 1]


def test_a_class_with_one_row_gets_a_note(read):
    info = read(MELONS + "7,青绿,0.5,或\n").info
    assert info.class_counts == (3, 1, 3)
    assert info.notes[-1] == Note("single_row_class", {"column": "好瓜", "line": 8, "value": "或"})


def test_a_single_row_class_on_the_first_line_may_be_a_header(answers):
    tables = answers("400,500,kind\n" + "1.5,2.5,a\n1.7,2.1,b\n" * 3)
    assert tables["header=true"].info.schema.classes == ("a", "b")
    assert tables["header=false"].info.schema.classes == ("a", "b", "kind")
