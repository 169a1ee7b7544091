"""A catalogue that turns every message into Cyrillic, so that English left on show has escaped it.

It is filed as Russian, which has three plural forms and Cyrillic dates.
"""

import re
import string

from babel.messages import Catalog
from babel.messages.pofile import write_po

from scripts.messages import extracted

LANGUAGE = "ru"

_CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_KEPT = re.compile(r"(%\(\w+\)s|<[^>]*>|&\w+;)")  # fields, tags and entities
# Notation, abbreviations and names that are the same in every language.
_UNTRANSLATED = re.compile(
    r"\bbar/|/off\b|\b(XGID=|https?://)\S+|\S*\d\S*[A-Za-z]\S*|\S*[A-Za-z]\S*\d\S*"
    r"|\b(gammonry|PR|XGID|OGID|CSV|JSON|HTML|SVG|GNU|ID|Anki)\b"
)


def pseudo(message):
    """The pseudo-translation, by which a test finds a button or a label."""
    parts = _KEPT.split(message)
    parts[::2] = [part.translate(_LETTERS) for part in parts[::2]]
    return "".join(parts)


def write_catalogue(folder):
    catalogue = Catalog(LANGUAGE, fuzzy=False)
    for message in list(extracted())[1:]:
        if message.pluralizable:
            singular, plural = map(pseudo, message.id)
            translated = singular, plural, plural
        else:
            translated = pseudo(message.id)
        catalogue.add(message.id, translated, message.locations, context=message.context)
    with (folder / f"{LANGUAGE}.po").open("wb") as file:
        write_po(file, catalogue, include_lineno=False)


def english_in(text, allowed=()):
    """The lines that have a word in Latin letters, apart from those allowed, such as names."""

    def has_english(line):
        for each in allowed:
            line = line.replace(each, " ")
        return re.search("[A-Za-z]{2}", _UNTRANSLATED.sub(" ", line))

    return [line.strip() for line in text.splitlines() if has_english(line)]
