import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from gammonry.store.study import collections
from gammonry.study.anki import write_deck


@pytest.mark.parametrize(
    ("name", "deck"),
    [("Cube: races", "Cube: races"), ("a::b", "a: :b"), ("a:::b::::c", "a: : :b: : : :c")],
)
def test_a_collection_is_one_deck_whatever_its_name(name, deck):
    packed = write_deck(collections.Collection(1, 0, name, "ab12", 0), [])
    with closing(sqlite3.connect(":memory:")) as notes:
        notes.deserialize(zipfile.ZipFile(io.BytesIO(packed)).read("collection.anki2"))
        (decks,) = notes.execute("SELECT decks FROM col").fetchone()
    assert {each["name"] for each in json.loads(decks).values()} == {"Default", deck}
