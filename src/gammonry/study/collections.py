"""What a collection's names, notes and tags may be, and the file that carries one."""

import json
import re
import unicodedata
from collections.abc import Sequence
from itertools import count
from typing import Any

from gammonry.formats import parse_id, xgid
from gammonry.formats.encoding import decode
from gammonry.rules import GammonryError
from gammonry.rules.errors import quoted
from gammonry.store import Store
from gammonry.store.search.hits import Hit
from gammonry.store.study import collections
from gammonry.store.study.collections import MOST_POSITIONS, CollectedPosition

LONGEST_NAME, LONGEST_NOTE, LONGEST_TAG, MOST_TAGS = 80, 2000, 30, 10
LARGEST_FILE = 10 * 10**6

_FORMAT, _VERSION = "gammonry collection", 1
_KINDS = {str: "text", int: "a number", list: "a list"}
_CONTROLS = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def name_of(text: str) -> str:
    name = " ".join(_CONTROLS.sub(" ", text).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise GammonryError(f"a collection's name has 1 to {LONGEST_NAME} characters")
    return name


def note_of(text: str) -> str:
    note = _CONTROLS.sub(" ", "\n".join(text.splitlines())).strip()
    if len(note) > LONGEST_NOTE:
        raise GammonryError(f"a note has up to {LONGEST_NOTE:,} characters, not {len(note):,}")
    return note


def tags_of(text: str) -> tuple[str, ...]:
    """From words with spaces or commas between them."""
    words = unicodedata.normalize("NFC", text).lower().replace(",", " ").replace("#", " ").split()
    tags = tuple(dict.fromkeys(words))
    for tag in tags:
        is_word = all(c in "-_" or unicodedata.category(c)[0] in "LMN" for c in tag)
        if not is_word or len(tag) > LONGEST_TAG:
            raise GammonryError(
                f"a tag has up to {LONGEST_TAG} letters, digits and hyphens, unlike {quoted(tag)}"
            )
    if len(tags) > MOST_TAGS:
        raise GammonryError(f"a position has up to {MOST_TAGS} tags, not {len(tags)}")
    return tags


def entry_of(any_id: str, note: str = "", tags: str = "") -> CollectedPosition:
    return CollectedPosition(xgid(parse_id(any_id)), note_of(note), tags_of(tags))


def entry_for(hit: Hit, note: str = "", tags: str = "") -> CollectedPosition:
    """Its note begins with what was chosen in the match."""
    cost = f" and lost {hit.loss / 1000:.3f}" if hit.loss else ""
    day = f"{hit.played_on}: " if hit.played_on else ""
    told = f"{day}{hit.name or 'The player'} chose {hit.played}{cost}."
    return entry_of(hit.xgid, f"{told}\n{note}", tags)


def add(store: Store, owner: int, name: str, entries: Sequence[CollectedPosition]) -> int:
    """To the collection of this name, which is made if need be. Gives its number."""
    name = name_of(name)
    for collection in store.run(collections.listing, owner):
        if collection.name == name:
            store.run(collections.add, collection, entries)
            return collection.number
    return store.run(collections.create, owner, name, entries)


def write_collection(name: str, entries: Sequence[CollectedPosition]) -> str:
    positions = [{"id": each.xgid, "note": each.note, "tags": each.tags} for each in entries]
    whole = {"format": _FORMAT, "version": _VERSION, "name": name, "positions": positions}
    return json.dumps(whole, ensure_ascii=False, indent=1) + "\n"


def read_collection(data: bytes) -> tuple[str, list[CollectedPosition]]:
    """Its name and its positions. An error says which position is at fault."""
    try:
        whole = json.loads(decode(data).text.lstrip("\ufeff"), object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise GammonryError(
            f"this is not a whole gammonry collection: its JSON breaks at line {error.lineno}"
        ) from None
    except (RecursionError, ValueError):
        whole = None
    if not isinstance(whole, dict) or whole.get("format") != _FORMAT:
        raise GammonryError("this is not a gammonry collection")
    if (version := _field(whole, "version", int)) != _VERSION:
        raise GammonryError(
            f"this gammonry reads version {_VERSION} of the collection file, not {quoted(version)}"
        )
    name, positions = name_of(_field(whole, "name", str)), _field(whole, "positions", list)
    if len(positions) > MOST_POSITIONS:
        raise GammonryError(
            f"a collection holds up to {MOST_POSITIONS:,} positions, not {len(positions):,}"
        )
    found: dict[str, CollectedPosition] = {}
    for place, position in enumerate(positions, 1):
        try:
            entry = _entry_in(position)
            if entry.xgid in found:
                raise GammonryError(f"it repeats position {list(found).index(entry.xgid) + 1}")
        except GammonryError as error:
            raise GammonryError(f"position {place}: {error}") from None
        found[entry.xgid] = entry
    return name, list(found.values())


def import_collection(store: Store, owner: int, data: bytes) -> int:
    """Makes a new collection, under a numbered name if its own is taken."""
    name, entries = read_collection(data)
    taken = {each.name for each in store.run(collections.listing, owner)}
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (name[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return store.run(collections.create, owner, next(n for n in names if n not in taken), entries)


def _entry_in(position: object) -> CollectedPosition:
    if not isinstance(position, dict):
        raise GammonryError('it must be an object with an "id"')
    if unknown := position.keys() - {"id", "note", "tags"}:
        raise GammonryError(f"{quoted(min(unknown))} is none of id, note and tags")
    tags = _field(position, "tags", list, [])
    if not all(isinstance(tag, str) for tag in tags):
        raise GammonryError("each tag must be text")
    return entry_of(_field(position, "id", str), _field(position, "note", str, ""), " ".join(tags))


def _field(holder: dict[str, Any], name: str, kind: type, usual: object = None) -> Any:
    value = usual if holder.get(name) is None else holder[name]
    if not isinstance(value, kind):
        raise GammonryError(f'"{name}" must be there as {_KINDS[kind]}')
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would silently keep only the last of two fields with one name."""
    if len(found := dict(pairs)) < len(pairs):
        raise GammonryError("a field is given twice in one object")
    return found
