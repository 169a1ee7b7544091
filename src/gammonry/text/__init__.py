"""The words that people read, in their language. Private.

A message is a whole sentence with named fields, such as `%(name)s`. A per cent sign is `%%`.
"""

from gammonry.text.languages import choose_language, language, speaking
from gammonry.text.messages import (
    Message,
    PluralMessage,
    format_date,
    format_list,
    format_number,
    gettext,
    ngettext,
    pgettext,
)

__all__ = [
    "Message",
    "PluralMessage",
    "choose_language",
    "format_date",
    "format_list",
    "format_number",
    "gettext",
    "language",
    "ngettext",
    "pgettext",
    "speaking",
]
