import json

import pytest

from gammonry.rules import GammonryError
from gammonry.store.study import collections
from gammonry.store.study.collections import CollectedPosition
from gammonry.study.collection_file import import_collection, read_collection, write_collection

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
ENTRIES = [
    CollectedPosition(OPENING, "Zoë's <b>\n🎲", ("opening", "key-point")),
    CollectedPosition(OPENING.replace(":31:", ":42:")),
]
FILE = write_collection("Firsts", ENTRIES)


def changed(**fields):
    return json.dumps(json.loads(FILE) | fields).encode()


def then(position):
    return changed(positions=[{"id": OPENING}, position])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_gives_back_what_was_written(encoding):
    assert read_collection(FILE.replace("\n", "\r\n").encode(encoding)) == ("Firsts", ENTRIES)


def test_notes_and_tags_are_tidied_and_may_be_null():
    untidy = {"id": OPENING, "note": "Zoë's <b>\r\n🎲", "tags": ["#Opening, key-point", "opening"]}
    bare = {"id": ENTRIES[1].xgid, "note": None, "tags": None}
    assert read_collection(changed(positions=[untidy, bare])) == ("Firsts", ENTRIES)


def test_half_a_surrogate_pair_becomes_a_space():
    name, (position,) = read_collection(
        changed(name="a\ud800b", positions=[{"id": OPENING, "note": "c\udc00d"}])
    )
    assert (name, position.note) == ("a b", "c d")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a whole gammonry collection"),
        (FILE.encode()[:-30], "breaks at line"),
        (b"[" * 100_000, "this is not a gammonry collection"),
        (b'{"format": 1, "format": 2}', "given twice"),
        (changed(format="other"), "not a gammonry collection"),
        (changed(version=2), "reads version 1 .* not '2'"),
        (changed(version="1"), '"version" must be there as a number'),
        (changed(name=7), '"name" must be there as text'),
        (then("XGID"), "position 2: it must be an object"),
        (then({}), 'position 2: "id" must be there as text'),
        (then({"id": OPENING, "\ud800": 1}), "position 2: it must"),
        (then({"id": OPENING, "tags": "a"}), 'position 2: "tags" must be there as a list'),
        (changed(name=" "), "name has 1 to 80"),
        (changed(positions={}), '"positions" must be there as a list'),
        (changed(positions=[{}] * 1001), "up to 1,000 positions"),
        (then({"id": "nonsense"}), "position 2: "),
        (then({"id": OPENING}), "position 2: it repeats position 1"),
        (then({"id": OPENING, "notes": "lost?"}), "position 2: 'notes' is none of"),
        (then({"id": OPENING, "note": "x" * 2001}), "position 2: a note has up to 2,000"),
        (then({"id": OPENING, "tags": ["<b>"]}), "position 2: a tag"),
        (then({"id": OPENING, "tags": [1]}), "position 2: each tag must be text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_fault(data, cause):
    with pytest.raises(GammonryError, match=cause):
        read_collection(data)


def test_collections_are_stored_whole_and_are_their_owners(store, monkeypatch):
    first, second = (import_collection(store, 1, FILE.encode()) for _ in range(2))
    with pytest.raises(GammonryError):
        import_collection(store, 1, then({"id": "nonsense"}))
    ours = store.run(collections.find, 1, first)
    with pytest.raises(GammonryError, match="in 'Firsts' already"):
        store.run(collections.add, ours, ENTRIES[:1])
    with pytest.raises(GammonryError, match="named 'Firsts \\(2\\)' already"):
        store.run(collections.rename, ours, "Firsts (2)")
    monkeypatch.setattr(collections, "MOST_POSITIONS", 1)
    with pytest.raises(GammonryError, match="up to 1 position"):
        store.run(collections.create, 1, "Too many", ENTRIES)
    listed = [(each.name, each.size) for each in store.run(collections.listing, 1)]
    assert listed == [("Firsts", 2), ("Firsts (2)", 2)]

    one, other = (each.number for each in store.run(collections.positions, ours))
    assert (
        store.run(collections.find, 2, first),
        store.run(collections.find_position, 2, one),
    ) == (
        None,
        None,
    )
    assert not store.run(collections.edit_position, 2, one, "theirs", ())
    assert not store.run(collections.remove_position, 2, other)
    assert store.run(collections.edit_position, 1, one, "ours", ("a", "b"))
    assert store.run(collections.remove_position, 1, other)
    store.run(collections.delete, store.run(collections.find, 1, second))
    assert [(e.note, e.tags) for e in store.run(collections.positions, ours)] == [
        ("ours", ("a", "b"))
    ]
    assert [each.number for each in store.run(collections.listing, 1)] == [first]
