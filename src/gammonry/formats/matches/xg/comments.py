"""The comments of an XG file: a line of RTF for each, which records refer to by number."""

import re

from striprtf.striprtf import font_table_group, rtf_to_text

_LONGEST_FONT_TABLE = 1_500
_LINK = re.compile(r"\\field(?=\{)", re.IGNORECASE)


class Comments:
    def __init__(self, data: bytes) -> None:
        self._lines = data.split(b"\r\n") if data else []
        self._given: set[int] = set()
        self.lost = False
        """Whether a record refers to a comment that is missing or damaged."""

    def text(self, index: int) -> str:
        """Return each comment only once, so that a damaged file cannot repeat one without end."""
        if index < 0 or index in self._given:
            return ""
        self._given.add(index)
        try:
            return _plain(
                self._lines[index].replace(b"\x01\x02", b"\n").decode("cp1252", "replace")
            )
        except (LookupError, OverflowError, TypeError, ValueError):
            # Programs that know nothing of comments leave every reference at 0.
            self.lost |= index > 0 or bool(self._lines)
            return ""


def _plain(written: str) -> str:
    if not written.startswith("{\\rtf"):
        return written
    # striprtf's searches for fonts and for links can take hours on damaged text. A space hides a
    # link from the second, and leaves its words.
    fonts = font_table_group(written)  # type: ignore[no-untyped-call]
    if len(fonts) > _LONGEST_FONT_TABLE or re.search(r"\\fcharset[^;]*+$", fonts):
        raise ValueError("the table of fonts is damaged")
    unlinked = _LINK.sub(r"\\field ", written)
    text: str = rtf_to_text(unlinked, errors="replace")  # type: ignore[no-untyped-call]
    # RTF writes an emoji as two halves, which have to be joined.
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
