"""How a table was read, in words, for the report and for `bp inspect`."""

from bp.data.table import Note, TableInfo
from bp.report.messages import Messages

MAX_NAMES = 40


def account(info: TableInfo, say: Messages) -> list[tuple[str, str]]:
    """Terms and their descriptions."""
    schema = info.schema
    rows = [say("reading.labelled", count=f"{info.rows:,}")]
    if info.test_rows:
        rows.append(say("reading.test_rows", count=f"{info.test_rows:,}"))
    if info.unlabelled:
        rows.append(say("reading.unlabelled", count=f"{info.unlabelled:,}"))
    if info.missing:
        rows.append(say("reading.missing", count=f"{info.missing:,}"))
    counts = [f"{name} ({n:,})" for name, n in zip(schema.classes, info.class_counts, strict=True)]
    lists = {
        "numeric": [feature.name for feature in schema.features if not feature.categories],
        "categorical": [f"{f.name} ({len(f.categories)})" for f in schema.features if f.categories],
        "dropped": [f"{name} ({why})" for name, why in dropped(info, say).items()],
    }
    target = say(
        "reading.several_targets" if len(schema.targets) > 1 else f"reading.{schema.task}",
        name=say.listed(schema.targets, MAX_NAMES),
        classes=say.listed(counts, MAX_NAMES),
    )
    return [
        (say("reading.rows"), say("list.semicolon").join(rows)),
        (say("reading.target"), target),
        *(
            (say(f"reading.{key}"), say.listed(names, MAX_NAMES))
            for key, names in lists.items()
            if names
        ),
        *((say("reading.note"), worded(note, say)) for note in info.notes),
    ]


def dropped(info: TableInfo, say: Messages) -> dict[str, str]:
    return {name: say(f"dropped.{reason}") for name, reason in info.dropped.items()}


def worded(note: Note, say: Messages) -> str:
    fields = dict(note.fields)
    if "separator" in fields:
        fields["separator"] = say(f"separator.{fields['separator']}")
    text = say(f"note.{note.kind}", **fields)
    return say("reading.in_file", file=fields["file"], text=text) if "file" in fields else text
