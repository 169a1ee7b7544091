"""The comments of an XG file: a line of RTF for each, which records refer to by number."""

from striprtf.striprtf import rtf_to_text

_NONE = -1


class Comments:
    def __init__(self, data: bytes) -> None:
        self._unread = dict(enumerate(data.split(b"\r\n"))) if data else {}
        self._read: set[int] = set()
        self.lost = False
        """A record has asked for one that cannot be had."""

    def text(self, index: int) -> str:
        """Each is given once, so that a damaged file cannot multiply one without end."""
        if index <= _NONE or index in self._read:
            return ""
        self._read.add(index)
        if index not in self._unread:
            self.lost |= index > 0 or bool(self._unread)
            return ""
        written = self._unread[index].replace(b"\x01\x02", b"\n").decode("cp1252", "replace")
        if not written.startswith("{\\rtf"):
            return written
        try:
            text: str = rtf_to_text(written, errors="replace")
        except (LookupError, ValueError, OverflowError):
            self.lost = True
            return ""
        # RTF writes an emoji as two halves, which have to be joined.
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
