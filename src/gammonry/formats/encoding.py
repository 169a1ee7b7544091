"""Bytes as text, however they were saved."""

import json
import locale
import re

_CODE_PAGES = [
    "cp1251",
    "cp932",
    "cp1253",
    "gb18030",
    "cp949",
    "cp950",
    "cp1255",
    "cp1256",
    "cp874",
]
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")


def decode(data: bytes) -> str:
    """Never fails: what cannot be decoded is only ever in a name or a comment."""
    encoding: str = json.detect_encoding(data[:4])  # UTF-16 and UTF-32, with a mark or without
    if encoding == "utf-8":
        try:
            return data.decode()
        except UnicodeDecodeError:
            encoding = _code_page(data)
    return data.decode(encoding, "replace")


def tidy(text: str) -> str:
    """Without the marks that editors, terminals and web pages leave, and that nobody can see."""
    for mark in "\ufeff\0\x1a":
        text = text.replace(mark, "")
    return _COLOUR.sub("", text).replace("\xa0", " ")


def _code_page(data: bytes) -> str:
    """Judged on the few words that are not ASCII, which the moves would otherwise drown."""
    if (own := locale.getencoding()).startswith("cp125"):  # on Windows, the likeliest by far
        return own
    words = dict.fromkeys(word for word in re.split(rb"[\0-@]+", data) if not word.isascii())
    sample = b" ".join(words)[:2000]
    if not re.search(rb"[\x80-\xff]{3}", sample.replace(b"\xa0", b" ")):
        # Central European letters would be signs such as £ and ³ in the Western code page.
        return (
            "cp1250"
            if re.search(rb"[\xa3\xaf\xb3\xb9\xbf][a-z]|[a-z][\xb3\xb9\xbf]", sample)
            else "cp1252"
        )
    from charset_normalizer import from_bytes  # slow to load, and seldom needed

    best = from_bytes(sample, cp_isolation=[*_CODE_PAGES, "cp1252"]).best()
    return best.encoding if best else "cp1252"
