"""Bytes as text, however they were saved."""

import re
from typing import NamedTuple

from gammonry.rules.errors import printable
from gammonry.text import gettext

# Players' files come from Windows, so these are the code pages that a guess chooses among. The
# Baltic one is left out, since it would claim commoner names such as Noël and Tromsø.
_CODE_PAGES = (*(f"cp125{n}" for n in range(7)), "cp874", "cp932", "cp949", "gb18030", "big5hkscs")
_RARER = "cp850", "cp866", "cp1257", "euc-jp", "iso8859-2", "koi8-r", "mac-roman"
_UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
_LONGEST_COMPARED = 5_000
_PHRASE = re.compile(rb"[@-\xff]++(?: [@-\xff]++)*+")  # a character's second byte can be ASCII
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")


class CodePage(NamedTuple):
    """The encoding of text that was not Unicode, by Python's name for it."""

    name: str
    is_guess: bool

    def __str__(self) -> str:
        return re.sub("^cp(?=125|874|932|949)", "Windows-", self.name)

    @property
    def notice(self) -> str:
        if not self.is_guess:
            return gettext(
                "The text was read as %(code_page)s, which the file declares.", code_page=self
            )
        return gettext(
            "The text is not Unicode, and was read as %(code_page)s. If a name is misspelt, "
            "import a copy that is saved as UTF-8.",
            code_page=self,
        )


class Decoded(NamedTuple):
    text: str
    code_page: CodePage | None


def decode(data: bytes, declared: str = "") -> Decoded:
    """Decode the text. It never fails, since only names and comments can be undecodable.

    A declared charset gives way to Unicode alone, since an editor leaves the declaration as it was.
    """
    import chardet  # slow to load, and most commands read no file
    from chardet.registry import lookup_encoding

    found = chardet.detect(
        _names(data), include_encodings=_UNICODE + _CODE_PAGES, compat_names=False
    )
    name, stated = found["encoding"] or "utf-8", lookup_encoding(declared)
    if stated and not stated.startswith("utf") and (name not in _UNICODE or data.isascii()):
        name = stated
    text = data.decode(name, "replace")
    is_plain = name in _UNICODE or text.replace("\xa0", " ").isascii()
    return Decoded(text, None if is_plain else CodePage(name, name != stated))


def is_misreading(wrong: str, right: str) -> bool:
    """Whether saving the right text in one encoding, and reading it in another, gives the wrong."""
    if wrong == right or right.isascii() or len(right) > _LONGEST_COMPARED:
        return False
    saved = {right.encode(name, "replace") for name in (*_CODE_PAGES, *_RARER, "utf-8")}
    read = {data.decode(name, "replace") for data in saved for name in _CODE_PAGES}
    return printable(wrong).split() in (printable(text).split() for text in read)


def tidy(text: str) -> str:
    """Remove the invisible marks that editors, terminals and web pages leave."""
    for mark in "\ufeff\0\x1a":
        text = text.replace(mark, "")
    return _COLOUR.sub("", text).replace("\xa0", " ")


def _names(data: bytes) -> bytes:
    """The phrases that are not ASCII, which the moves would drown. UTF-16 cannot be cut up so."""
    if b"\0" in data.rstrip(b"\0"):
        return data
    return b" ".join(each for each in dict.fromkeys(_PHRASE.findall(data)) if not each.isascii())
