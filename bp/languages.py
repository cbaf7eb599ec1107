"""The report's languages, and text that a config file gives in them."""

from typing import Annotated, Literal

from bp.validation import expected

Language = Literal["en", "zh"]
Text = Annotated[str | dict[Language, str] | None, expected("text, or a text for en and zh")]


def in_language(text: Text, language: Language) -> str | None:
    return text.get(language) if isinstance(text, dict) else text
