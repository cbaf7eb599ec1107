"""What a data set's entries and settings are called in a sentence."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from bp.report.messages import Translator
from bp.report.notation import SYMBOLS
from bp.study.evaluate.estimates import Evaluation, Outcome
from bp.study.plan.jobs import Entry, ReportStyle

MAX_SPELLED_OUT, MAX_VARIANTS = 4, 16
_CHINESE = "[\u3001-\u9fff\uff01-\uff5e]"
_NEEDLESS_SPACE = re.compile(
    f"(?<={_CHINESE})\0(?={_CHINESE})|\0(?=[（，。；：、])|(?<=[），。；：、])\0"
)


def continued(text: str) -> str:
    """A phrase that usually opens a sentence, for use inside one."""
    return text[:1].lower() + text[1:]


def without_article(name: str) -> str:
    return re.sub(r"^(the|an?) ", "", name)


@dataclass(frozen=True)
class Wording(Translator):
    """The catalogue's messages, together with the names of one data set's entries."""

    dataset: str
    #: By variant, as they stand in a sentence, such as "the perceptron".
    titles: Mapping[str, str | None]
    outcomes: Mapping[str, Outcome]
    #: False for a sentence that is about one point of the sweep.
    with_settings: bool = True

    @classmethod
    def of(cls, evaluation: Evaluation, style: ReportStyle) -> "Wording":
        title = style.datasets[evaluation.plan.name] or evaluation.plan.name
        return cls(style.language, title, style.variants, evaluation.outcomes)

    def __call__(self, key: str, /, **fields: object) -> str:
        """Chinese sets Latin words off with spaces, but has none round a Chinese title.

        Two of its asides in a row become one.
        """
        marked = self._template(key).replace(" {", "\0{").replace("} ", "}\0")
        text = _NEEDLESS_SPACE.sub("", marked.format(**fields))
        return text.replace("\0", " ").replace("）（", "；")

    def sentence(self, text: str) -> str:
        """With a capital letter, unless it starts with a key, which users must type as it is."""
        is_key = any(text.startswith(f"{key} ") for key, title in self.titles.items() if not title)
        return text if is_key or not text[:1].isascii() else text[:1].upper() + text[1:]

    def variant(self, key: str) -> str:
        return self.titles[key] or key

    def title(self, variant: str) -> str:
        return without_article(self.variant(variant))

    def heading(self, label: str, *, with_key: bool = False) -> str:
        """As `name`, for a table or a figure."""
        return without_article(self.name(label, with_key=with_key))

    def key_name(self, key: str) -> str:
        leaf = key.rpartition(".")[2]
        return self("key.hidden") if leaf == "hidden" else SYMBOLS.get(leaf, leaf)

    def value_name(self, key: str, value: str) -> str:
        if key.rpartition(".")[2] != "hidden":
            return value
        layers = json.loads(value)
        return " + ".join(map(str, layers)) or "0" if isinstance(layers, list) else value

    def values(self, key: str, values: Sequence[str]) -> str:
        """Such as "η = 0.1 or 1", or "3 hidden units"."""
        text = self.listed([self.value_name(key, each) for each in values], len(values), "or")
        if key.rpartition(".")[2] == "hidden":
            return self("key.one_unit" if text == "1" else "key.units", count=text)
        return f"{self.key_name(key)} = {text}"

    def setting(self, entry: Entry, keys: Iterable[str]) -> str:
        return self("list.comma").join(self.values(key, [entry.point[key]]) for key in keys)

    def name(self, label: str, *, with_key: bool = False) -> str:
        entry = self.outcomes[label].entry
        name = self.variant(entry.variant)
        if with_key and without_article(name) != entry.variant:
            name = self("name.aside", name=name, aside=entry.variant)
        settings = [self.values(key, [entry.point[key]]) for key in entry.varied]
        if not (settings and self.with_settings):
            return name
        return self._with(name, self.listed(settings), () if with_key else entry.varied)

    def _with(self, name: str, setting: str, keys: Sequence[str]) -> str:
        """In a sweep of one variant's η, the setting says it all."""
        if len(self.titles) == 1 and [key.rpartition(".")[2] for key in keys] == ["eta"]:
            return setting
        return self("name.with", name=name, setting=setting)

    def names(self, labels: Sequence[str], last: str = "and") -> str:
        """Entries of one variant are named together, and by its title alone if none is left out."""
        if len(labels) == 1:
            return self.name(labels[0])
        parts, variants = [], dict.fromkeys(self.outcomes[label].entry.variant for label in labels)
        for variant in variants:
            every = [each.entry for each in self.outcomes.values() if each.entry.variant == variant]
            own, name = [entry for entry in every if entry.label in labels], self.variant(variant)
            if len(own) == 1:
                parts.append(self.name(own[0].label))
            elif len(own) == len(every):
                parts.append(self("name.every_setting", name=name))
            elif len(keys := own[0].varied) == 1 and len(own) <= MAX_SPELLED_OUT:
                setting = self.values(keys[0], [entry.point[keys[0]] for entry in own])
                parts.append(self._with(name, setting, keys))
            elif len(variants) > 1:
                return self("name.many", count=len(labels), total=len(self.outcomes))
            else:
                parts.append(
                    self("name.some_settings", name=name, count=len(own), total=len(every))
                )
        return self.listed(parts, MAX_VARIANTS, last)

    def are_few(self, labels: Sequence[str]) -> bool:
        """Whether a sentence has room to name each. A name grows with every swept key in it."""
        return (
            sum(max(1, len(self.outcomes[k].entry.varied)) for k in labels) <= MAX_SPELLED_OUT
            or len(labels) == 1
        )

    def quoted(self, labels: Sequence[str], figure: Callable[[str], str]) -> str:
        """Each entry with its figure, or for many the first and last figure. Give them in order."""
        if self.are_few(labels):
            return self.listed(
                [self("name.aside", name=self.name(k), aside=figure(k)) for k in labels]
            )
        by_variant: dict[str, list[str]] = {}
        for label in labels:
            by_variant.setdefault(self.outcomes[label].entry.variant, []).append(label)
        if (
            1 < len(by_variant) <= MAX_SPELLED_OUT
            and len(self.outcomes[labels[0]].entry.point) == 1
        ):
            return self.listed([self._ranged(own, figure) for own in by_variant.values()])
        return self._ranged(labels, figure)

    def _ranged(self, labels: Sequence[str], figure: Callable[[str], str]) -> str:
        first, last = figure(labels[0]), figure(labels[-1])
        span = first if first == last else self("list.range", first=first, last=last)
        return self("name.aside", name=self.names(labels), aside=span)
