import bz2
import gzip
import io
import lzma
import pickle
import tarfile
import zipfile

import numpy as np
import pytest
import scipy.io

from bp.data.reader import archive, read_new_rows
from bp.data.table import Note
from bp.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")

PLAIN = b"x,z,y\n0.5,3,a\n0.7,1,b\n0.2,3,a\n0.9,4,b\n"
PLAIN_VALUES = [[0.5, 3], [0.7, 1], [0.2, 3], [0.9, 4]]


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return file.getvalue()


def tarred(content):
    member = tarfile.TarInfo("table.csv")
    member.size = len(content)
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as packed:
        packed.addfile(member, io.BytesIO(content))
    return file.getvalue()


def written_by(write, *arguments):
    write(file := io.BytesIO(), *arguments)
    return file.getvalue()


def workbook(merged=(), **sheets):
    """An .xlsx file. Each sheet is a list of rows, and starts at the cell B3."""
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def related(kind, targets):
        links = (
            f'<Relationship Id="{n}" Type="{kinds}/{kind}" Target="{n}.xml"/>' for n in targets
        )
        return f"<Relationships>{''.join(links)}</Relationships>"

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>' if value else ""
        return f'<c r="{place}"><v>{value}</v></c>'

    listed = "".join(f'<sheet name="{name}" r:id="worksheets/{name}"/>' for name in sheets)
    ranges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    files = {
        "_rels/.rels": related("officeDocument", ["xl/workbook"]),
        "xl/workbook.xml": f'<workbook xmlns:r="r"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": related("worksheet", [f"worksheets/{n}" for n in sheets]),
    }
    for name, rows in sheets.items():
        body = ""
        for number, row in enumerate(rows, 3):
            cells = (cell(f"{'BCDE'[index]}{number}", value) for index, value in enumerate(row))
            body += f'<row r="{number}">{"".join(cells)}</row>'
        files[f"xl/worksheets/{name}.xml"] = (
            f"<worksheet><sheetData>{body}</sheetData><mergeCells>{ranges}</mergeCells></worksheet>"
        )
    return zipped(files)


def numbers(rows):
    return [[row / 10 + 0.1, 2.0 + row % 2] for row in range(rows)]


PACKERS = [
    gzip.compress,
    bz2.compress,
    lzma.compress,
    tarred,
    lambda content: zipped({"data/t.csv": content, "__MACOSX/data/._t.csv": "x"}),
]


@pytest.mark.parametrize("pack", PACKERS)
def test_a_compressed_table(read, pack):
    assert read(pack(PLAIN)).values.tolist() == PLAIN_VALUES
    with pytest.raises(InputError, match="damaged"):
        read(pack(PLAIN)[:-25])


@pytest.mark.parametrize("pack", PACKERS)
def test_the_size_limit_holds_for_what_is_unpacked(read, monkeypatch, pack):
    monkeypatch.setattr(archive, "MAX_FILE_BYTES", 20_000)
    content = pack(PLAIN * 2000)
    assert len(content) < 20_000
    with pytest.raises(InputError, match="past the limit"):
        read(content)


def test_an_archive_of_two_tables_names_them(read):
    with pytest.raises(InputError, match=r"2 files \(a.csv, b.csv\)"):
        read(zipped({"a.csv": PLAIN, "b.csv": PLAIN}))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Parquet", b"PAR1\x15\x04" + bytes(40)),
        ("Feather", b"ARROW1\0\0" + bytes(40)),
        ("SPSS", b"$FL2@(#) SPSS DATA FILE"),
        ("Stata", b"<stata_dta><header>"),
        ("SAS", bytes(12) + b"\xc2\xea\x81\x60"),
        ("HDF5", b"\x89HDF\r\n\x1a\n"),
        ("SQLite", b"SQLite format 3\0"),
        ("RDS", gzip.compress(b"X\n\0\0\0\x03")),
        ("PDF", b"%PDF-1.7"),
        ("MAT", written_by(scipy.io.savemat, {"x": np.eye(3)})),
        ("NumPy", written_by(np.save, np.eye(3))),
        ("NumPy", written_by(np.savez, np.eye(3))),
        ("pickle", pickle.dumps({"x": [1, 2]})),
        ("JSON", '[\n {"x": 1, "y": "a"}\n]'),
        ("JSON", '{"x": 1}\n{"x": 2}\n'),
        ("HTML", "<table><tr><td>1</td></tr></table>"),
        ("Orange", "len\twid\tkind\nc\tc\td\n\t\tclass\n1\t2\ta\n"),
        ("FANN", "2 2 1\n0 0\n0\n0 1\n1\n"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isalnum() else "",
)
def test_other_formats_are_refused_by_name(read, name, content):
    with pytest.raises(InputError, match=rf"this is .*{name}.* export .*CSV"):
        read(content)


def test_excel_takes_the_first_real_table_and_names_the_other_sheets(read):
    content = workbook(notes=numbers(1), train=numbers(10), test=numbers(30))
    info = read(content).info
    assert info.rows == 10
    assert info.notes[0] == Note("one_of_sheets", {"name": "train", "others": "notes, test"})
    assert read(content, sheet="Test").info.rows == read(content, sheet="3").info.rows == 30
    with pytest.raises(InputError, match="there are 'notes', 'train', 'test'"):
        read(content, sheet="2025")


def test_excel_keeps_whole_numbers_and_row_numbers(read):
    content = workbook(Data=numbers(6))
    info = read(content).info
    assert info.schema.classes == ("2", "3")
    assert info.notes[0] == Note("sheet", {"name": "Data"})
    with pytest.raises(InputError, match=r"line 3: '0\.1'"):
        read(content, target=("1",), task="classification")


def test_merged_cells_fill_their_range_but_a_title_stays_a_title(read):
    rows = [
        ["Trial"],
        ["x", "z", "y"],
        *([n / 7, n / 3, y] for n, y in enumerate(["a", "", "", "b", ""])),
    ]
    table = read(workbook(merged=["B3:D3", "D5:D7", "D8:D9"], Data=rows))
    assert table.info.schema.targets == ("y",)
    assert table.labels[:, 0].tolist() == [0, 0, 0, 1, 1]


def test_a_stored_number_keeps_its_point_beside_decimal_commas(read):
    rows = [["x", "z", "y"], *([1.101, "1,2", label] for label in "abab")]
    assert read(workbook(Data=rows)).values[0].tolist() == [1.101, 1.2]


def test_a_number_stored_as_text_does_not_borrow_another_columns_comma(read):
    rows = [["x", "z", "y"], *(["1.101", "1,2", label] for label in "abab")]
    with pytest.raises(InputError, match=r"line 4: '1.101'.*store the cells as numbers"):
        read(workbook(Data=rows))


ARFF_HEADER = r"""% A comment
@RELATION r
@attribute 'driver\'s \%' {AA, Aa, "x, y", NA, '?'} % another
@attribute n real
@attribute class{None,'big one'}
@data
"""


@pytest.mark.parametrize(
    "rows",
    [
        "AA,1,None\nAa,0,'big one'\n'x, y',?,None\nNA,2,\"big one\"\n'?',3,None\n",
        "AA 1 None % seen\nAa\t0 'big one'\n\n\"x, y\" , ? None\nNA 2 'big one'\n'?' 3 None\n",
        "{1 1}\n{0 Aa, 2 'big one'}\n{0 'x, y',1 ?}\n{0 NA,1 2,2 'big one'}\n{0 '?',1 3}, {2}\n",
    ],
)
def test_arff_is_read_as_weka_reads_it(read, rows):
    table = read(ARFF_HEADER + rows, keep=("1",))
    nominal, _ = table.info.schema.features
    assert (nominal.name, nominal.categories) == ("driver's %", ("?", "AA", "Aa", "NA", "x, y"))
    assert table.info.schema.classes == ("big one", "None")
    np.testing.assert_array_equal(table.values, [[1, 1], [2, 0], [4, np.nan], [3, 2], [0, 3]])
    assert table.labels[:, 0].tolist() == [1, 0, 1, 0, 1]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("aa,1,None", "'aa' is not declared"),
        ("AA,1", "2 values for 3"),
        ("AA,1,'big", "never closed"),
        ("{3 1}", "sparse row"),
    ],
)
def test_a_damaged_arff_row_is_named(read, row, cause):
    with pytest.raises(InputError, match=f"line 7.*{cause}"):
        read(ARFF_HEADER + row)


def test_libsvm(read, save):
    table = read("# two classes\n+1 1:0.5 3:-1\n-1 2:2 # seen\n+1\n-1 1:1e-3 3:1\n")
    assert table.info.schema.classes == ("-1", "+1")
    assert table.values.tolist() == [[0.5, 0, -1], [0, 2, 0], [0, 0, 0], [0.001, 0, 1]]
    assert read_new_rows(save("0 1:7\n"), table.info.schema)[0].tolist() == [[7, 0, 0]]
    with pytest.raises(InputError, match="line 3 is not LIBSVM"):
        read("1 1:2\n0 1:3\n1 1:x\n")


@pytest.mark.parametrize("separator", " \t,")
@pytest.mark.parametrize("names", [["1", "2", "3", "4"], ["38", "7", "112", "5"], [*"pqrs"]])
@pytest.mark.parametrize("corner", [[], ['""']], ids=["write.table", "write.csv"])
def test_row_names_from_r(read, separator, names, corner):
    header, *rows = (line.split(",") for line in PLAIN.decode().split())
    lines = [corner + header, *([f'"{name}"', *row] for name, row in zip(names, rows, strict=True))]
    table = read("".join(separator.join(line) + "\n" for line in lines))
    assert table.info.schema.inputs == ["x", "z"]
    assert table.values.tolist() == PLAIN_VALUES


@pytest.mark.parametrize("separator", ",\t;")
@pytest.mark.parametrize(("opening", "closing"), [('"big', '5"'), ('"', '"'), ('"a', '"b')])
@pytest.mark.parametrize("gap", [1, 20])
def test_stray_quotes_lose_no_rows(read, separator, opening, closing, gap):
    notes = {3: opening, 3 + gap: closing}
    rows = [["x", "note", "y"], *([f"{n}.5", notes.get(n, "ok"), "ab"[n % 2]] for n in range(30))]
    with pytest.raises(InputError, match="line 5: a quote"):
        read("".join(separator.join(row) + "\n" for row in rows))


def test_a_quoted_cell_may_have_several_lines(read):
    info = read("x,address,y\n" + '1.5,"1 High St, Flat 2\nLeeds, UK",a\n2.5,none,b\n' * 2).info
    assert info.rows == 4


def test_a_guessed_legacy_encoding_names_the_key(read):
    content = ("密度,含糖率,好瓜\n" + "0.4,0.3,0\n0.1,0.2,1\n" * 5).encode("gbk")
    assert "guessed_encoding" in [note.kind for note in read(content).info.notes]
    info = read(content, encoding="gbk").info
    assert (info.schema.inputs, len(info.notes)) == (["密度", "含糖率"], 1)
