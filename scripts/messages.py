"""Gather every message of the source into the catalogues' template, messages.pot.

With --check it writes nothing, and fails if the template is out of date.
"""

import io
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).resolve().parent.parent / "src" / "gammonry"
TEMPLATE = SOURCE / "text" / "catalogues" / "messages.pot"
METHODS = [("**.py", "python"), ("**.html", "jinja2"), ("**.js", "javascript")]
OPTIONS = {
    "**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"},
    "**.js": {"jsx": "false", "parse_template_string": "true"},
}
KEYWORDS = DEFAULT_KEYWORDS | {"Message": (1,), "PluralMessage": (1, 2), "PluralForms": (1, 2)}


def extracted() -> Catalog:
    catalogue = Catalog(project="gammonry", header_comment="# The messages of gammonry.")
    for path, _, message, comments, context in extract_from_dir(
        SOURCE, METHODS, OPTIONS, KEYWORDS, ["Translators:"]
    ):
        # Without line numbers, so that the template changes only when a message does.
        catalogue.add(message, None, [(path, 0)], auto_comments=comments, context=context)
    return catalogue


def contents(catalogue: Catalog) -> list[tuple[object, ...]]:
    return [
        (each.context, each.id, sorted({path for path, _ in each.locations}))
        for each in catalogue
        if each.id
    ]


def main() -> None:
    catalogue = extracted()
    if TEMPLATE.exists() and contents(read_po(io.BytesIO(TEMPLATE.read_bytes()))) == contents(
        catalogue
    ):
        return
    if "--check" in sys.argv:
        sys.exit("messages.pot is out of date: run scripts/messages.py")
    with TEMPLATE.open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False)


if __name__ == "__main__":
    main()
