"""How a table was read, in words, for the report and for `bp inspect`."""

from bp.data.table import Note, TableInfo
from bp.report.messages import Translator

MAX_NAMES = 40


def account(info: TableInfo, translate: Translator) -> list[tuple[str, str]]:
    """Terms and their descriptions."""
    schema = info.schema
    rows = [translate("reading.labelled", count=f"{info.rows:,}")]
    if info.test_rows:
        rows.append(translate("reading.test_rows", count=f"{info.test_rows:,}"))
    if info.unlabelled:
        rows.append(translate("reading.unlabelled", count=f"{info.unlabelled:,}"))
    if info.missing:
        rows.append(translate("reading.missing", count=f"{info.missing:,}"))
    counts = [f"{name} ({n:,})" for name, n in zip(schema.classes, info.class_counts, strict=True)]
    lists = {
        "numeric": [feature.name for feature in schema.features if not feature.categories],
        "categorical": [f"{f.name} ({len(f.categories)})" for f in schema.features if f.categories],
        "dropped": [f"{name} ({why})" for name, why in dropped(info, translate).items()],
    }
    if schema.image:
        lists["numeric"] = [
            translate("reading.pixels", height=schema.image[0], width=schema.image[1])
        ]
    target = translate(
        "reading.several_targets" if len(schema.targets) > 1 else f"reading.{schema.task}",
        name=translate.listed(schema.targets, MAX_NAMES),
        classes=translate.listed(counts, MAX_NAMES),
    )
    return [
        (translate("reading.rows"), translate("list.semicolon").join(rows)),
        (translate("reading.target"), target),
        *(
            (translate(f"reading.{key}"), translate.listed(names, MAX_NAMES))
            for key, names in lists.items()
            if names
        ),
        *((translate("reading.note"), worded(note, translate)) for note in info.notes),
    ]


def dropped(info: TableInfo, translate: Translator) -> dict[str, str]:
    return {name: translate(f"dropped.{reason}") for name, reason in info.dropped.items()}


def worded(note: Note, translate: Translator) -> str:
    fields = dict(note.fields)
    if "separator" in fields:
        fields["separator"] = translate(f"separator.{fields['separator']}")
    text = translate(f"note.{note.kind}", **fields)
    return (
        translate("reading.in_file", file=fields["file"], text=text) if "file" in fields else text
    )
