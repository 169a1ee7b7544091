"""Text to and from the values of the rules. Private: import from `gammonry`."""

from gammonry.formats.ids.gnubg import gnubg_id, position_id
from gammonry.formats.ids.parsing import parse_id
from gammonry.formats.ids.xg import xgid

__all__ = ["gnubg_id", "parse_id", "position_id", "xgid"]
