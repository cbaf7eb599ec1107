"""Formats that are recognised but not read, and how to get a table out of each."""

import re
from typing import NoReturn

from bp.errors import InputError

PANDAS = "export it as CSV, for example with pandas.read_{}(FILE).to_csv(NEW, index=False)"
SAVE_AS = "export the table as CSV"
NUMPY = "export the array as CSV with numpy.savetxt(NEW, array, delimiter=',')"
COPY = "copy the table into a spreadsheet, and export that as CSV"

#: How the file starts, the format's name, and what to do.
SIGNATURES = (
    (rb"PAR1[\x00-\x1f]", "a Parquet", PANDAS.format("parquet")),
    (rb"ARROW1\0|FEA1[\x00-\x08]", "a Feather (Arrow)", PANDAS.format("feather")),
    (rb"ORC[\x00-\x08\x11]|ORC\n.\n", "an ORC", PANDAS.format("orc")),
    (rb"Obj\x01", "an Avro", SAVE_AS),
    (rb"\$FL[23]@", "an SPSS", "export it as CSV with File > Save As in SPSS"),
    (
        rb"<stata_dta>|[\x6e-\x73][\x01\x02]\x01\0",
        "a Stata",
        "export it as CSV with export delimited",
    ),
    (rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", "a SAS", "export it as CSV with PROC EXPORT"),
    (rb"MATLAB \d\.\d MAT-file", "a MATLAB MAT", "export it as CSV with writetable or writematrix"),
    (rb"\x93NUMPY", "a NumPy", NUMPY),
    (rb"\x89HDF\r\n", "an HDF5", SAVE_AS),
    (rb"CDF[\x01\x02\x05]", "a NetCDF", SAVE_AS),
    (rb"SQLite format 3\0", "an SQLite", "export one table as CSV with sqlite3 -csv -header"),
    (rb"\0\x01\0\0Standard (Jet|ACE) DB", "an Access", SAVE_AS),
    (
        rb"RD[XA][23]\n|X\n\0\0\0[\x02\x03]",
        "an R data (RDS or RData)",
        "export it as CSV with write.csv",
    ),
    (rb"\x80[\x02\x03][\]}(c]|\x80[\x04\x05]\x95", "a Python pickle", SAVE_AS),
    (rb"%PDF-", "a PDF", COPY),
    (rb"\{\\rtf", "an RTF", COPY),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "an image", "type the table in, and export it as CSV"),
    (rb"7z\xbc\xaf", "a 7-Zip", "unpack it and give the table"),
    (rb"Rar!\x1a", "a RAR", "unpack it and give the table"),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard", "unpack it and give the table"),
)
#: The name of a file inside a zip archive, for formats that are such archives.
ZIP_MEMBERS = (
    (r".*\.npy", "a NumPy", NUMPY),
    (r"word/document\.xml", "a Word", COPY),
    (r"ppt/presentation\.xml", "a PowerPoint", COPY),
    (r"Index/Document\.iwa", "an Apple Numbers", SAVE_AS),
    (r".*/data\.pkl", "a PyTorch", SAVE_AS),
)
_ORANGE_TYPE = r"(?:[cdst]|continuous|discrete|string|time|\S+(?: \S+)+)"
_ORANGE_FLAGS = r"(?:class|meta|ignore|weight|\t)+"
#: How the text starts, without regard to letter case.
OPENINGS = (
    (r'(\[\s*)*\{\s*"[^"\n]*"\s*:|\[\s*\[', "a JSON", PANDAS.format("json")),
    (r"(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|table|div|meta)\b", "an HTML", COPY),
    (r"<\?xml", "an XML", PANDAS.format("xml")),
    (r"%%MatrixMarket", "a Matrix Market", SAVE_AS),
    (r"version https://git-lfs", "a Git LFS pointer", "fetch the table itself with git lfs pull"),
    (
        rf".*\n{_ORANGE_TYPE}(\t{_ORANGE_TYPE})+\n{_ORANGE_FLAGS}\n",
        "an Orange",
        "delete lines 2 and 3, or export it as CSV without type annotations",
    ),
)
OPENING_LINES = 4
OPENING_CHARACTERS = 20_000


def refuse_binary(content: bytes) -> None:
    for signature, name, advice in SIGNATURES:
        if re.match(signature, content):
            _refuse(name, advice)


def refuse_zip(members: list[str]) -> None:
    for pattern, name, advice in ZIP_MEMBERS:
        if any(re.fullmatch(pattern, member) for member in members):
            _refuse(name, advice)


def refuse_text(sample: list[str]) -> None:
    opening = "".join(sample[:OPENING_LINES]).lstrip()[:OPENING_CHARACTERS]
    for pattern, name, advice in OPENINGS:
        if re.match(pattern, opening, re.IGNORECASE):
            _refuse(name, advice)
    if _is_fann([line.split() for line in sample if line.strip()]):
        _refuse(
            "a FANN training", "export it as CSV, with each sample's inputs and outputs on one line"
        )


def _is_fann(lines: list[list[str]]) -> bool:
    """FANN counts its samples, inputs and outputs, and then gives two lines for each sample."""
    if len(lines) < 3 or not re.fullmatch(r"\d{1,9} \d{1,9} \d{1,9}", " ".join(lines[0])):
        return False
    samples, *widths = map(int, lines[0])
    alternates = all(len(line) == widths[index % 2] for index, line in enumerate(lines[1:]))
    return alternates and (widths != [3, 3] or len(lines) == 2 * samples + 1)


def _refuse(name: str, advice: str) -> NoReturn:
    raise InputError(f"this is {name} file, which bp-lab does not read; {advice}")
