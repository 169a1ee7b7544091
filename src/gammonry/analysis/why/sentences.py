"""The last step, which puts each fact into the reader's language.

A tag marks the words that open a piece of evidence, and a translator may move it.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from gammonry.analysis.why.facts import Fact, PluralForms
from gammonry.analysis.why.wording.changes import CHANGES
from gammonry.analysis.why.wording.cube import CUBE
from gammonry.analysis.why.wording.plain import PLAIN
from gammonry.analysis.why.wording.plays import PLAYS
from gammonry.analysis.why.wording.results import RESULTS
from gammonry.analysis.why.words import (
    choice_label,
    dice_names,
    percent,
    point_names,
    rough_percent,
)
from gammonry.engine.panel import signed
from gammonry.text import format_list, format_number, gettext, join_sentences, ngettext

_LINK = re.compile(r"<(causes|split|rolls|counts|take|market|equities)>(.*?)</\1>")


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    opens: str | None = None
    """The evidence in which its figure can be checked."""


def phrases(facts: Iterable[Fact]) -> list[Phrase]:
    """Make a paragraph of the facts, cut where its links begin and end."""
    before, *rest = _LINK.split(join_sentences(map(sentence, facts)))
    found = [Phrase(before)]
    for opens, text, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        found += Phrase(text, opens), Phrase(after)
    return [phrase for phrase in found if phrase.text]


def untagged(facts: Iterable[Fact]) -> str:
    return "".join(phrase.text for phrase in phrases(facts))


def sentence(fact: Fact) -> str:
    """Return the fact's sentence, with any tags still in it."""
    source = SENTENCES[fact.kind]
    fields = {name: _FORMATS.get(name, str)(value) for name, value in fact.fields.items()}
    if isinstance(source, PluralForms):
        return ngettext(source.singular, source.plural, fact.fields["num"], **fields)
    return gettext(source.message, **fields)


_FORMATS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(("share", "other_share", "wins", "needed", "gammons"), percent),
    **dict.fromkeys(
        ("gains", "costs", "yours", "opposing"), lambda facts: format_list(map(sentence, facts))
    ),
    **dict.fromkeys(("gain", "cost", "reason", "also"), sentence),
    **dict.fromkeys(("old", "new"), format_list),
    **dict.fromkeys(("rough_share", "often", "seldom"), rough_percent),
    "num": format_number,
    "equity": signed,
    "gap": lambda millipoints: format_number(millipoints / 1000, ".3f"),
    "choice": choice_label,
    **dict.fromkeys(("points", "rival"), point_names),
    "dice": dice_names,
}
"""How a field of each name is written. Any other is written as it is."""

SENTENCES = PLAYS | RESULTS | CUBE | PLAIN | CHANGES
