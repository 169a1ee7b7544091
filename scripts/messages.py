"""Gather every message of the source into the catalogues' template, messages.pot.

It fails where a message cannot be gathered. With --check it writes nothing, and also fails if the
template is out of date.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr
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

_LITERAL = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_TEXT = re.compile(rf"\s*((?:(?:{_LITERAL})\s*(?:\+\s*)?)+)[,)]")  # a whole argument
_CALL = re.compile(
    r"(?<![\w.])(?<!def )(?<!class )(?<!function )"
    r"(_|[np]?gettext|Message|PluralMessage|PluralForms)\("
)
_TAKE_TWO_TEXTS = "ngettext", "pgettext", "PluralMessage", "PluralForms"
_PASS_MESSAGES_ON = "text/messages.py", "analysis/why/sentences.py"


def extracted(folder: Path = SOURCE) -> Catalog:
    catalogue = Catalog(project="gammonry", header_comment="# The messages of gammonry.")
    with redirect_stderr(io.StringIO()):  # Babel warns of each f-string, even as a field's value.
        found = list(extract_from_dir(folder, METHODS, OPTIONS, KEYWORDS, ["Translators:"]))
    for path, _, message, comments, context in found:
        # Without line numbers, so that the template changes only when a message does.
        catalogue.add(message, None, [(path, 0)], auto_comments=comments, context=context)
    return catalogue


def faults(catalogue: Catalog, folder: Path = SOURCE) -> Iterator[str]:
    """Yield a line for each call whose message the catalogue lacks."""
    gathered = {
        (path, text)
        for each in catalogue
        for path, _ in each.locations
        for text in (each.context, *([each.id] if isinstance(each.id, str) else each.id))
    }
    for file in sorted(folder.rglob("*")):
        path = file.relative_to(folder).as_posix()
        if file.suffix not in (".py", ".html", ".js") or path in _PASS_MESSAGES_ON:
            continue
        source = file.read_text("utf-8")
        for call in _CALL.finditer(source):
            line = source.count("\n", 0, call.start()) + 1
            texts = _literal_arguments(source, call.end(), 1 + (call[1] in _TAKE_TWO_TEXTS))
            if texts is None:
                yield f"{path}:{line}: a message must be a literal string in the call"
            elif any((path, text) not in gathered for text in texts):
                yield f"{path}:{line}: Babel misses this message: put it in a variable of its own"


def _literal_arguments(source: str, start: int, count: int) -> list[str] | None:
    texts = []
    for _ in range(count):
        if not (argument := _TEXT.match(source, start)):
            return None
        texts.append("".join(map(ast.literal_eval, re.findall(_LITERAL, argument[1]))))
        start = argument.end()
    return texts


def contents(catalogue: Catalog) -> list[tuple[object, ...]]:
    return [
        (each.context, each.id, sorted({path for path, _ in each.locations}))
        for each in catalogue
        if each.id
    ]


def main() -> None:
    catalogue = extracted()
    if found := list(faults(catalogue)):
        sys.exit("\n".join(found))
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
