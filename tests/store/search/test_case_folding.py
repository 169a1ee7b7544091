"""A name is found in any case, in any alphabet, on both databases."""

from dataclasses import replace

from gammonry.library import importing
from gammonry.library.search import all_hits
from gammonry.store.accounts import accounts
from gammonry.store.search.filters import Filter
from tests.support.reviews import do_first_passes, short_match

TYPED = {
    "Éloïse": ["éloïse", "ÉLOÏSE", "E\u0301loi\u0308se"],
    "Дмитрий": ["дмитрий", "ДМИТРИЙ"],
    "Οδυσσέας": ["ΟΔΥΣΣΈΑΣ"],
    "Strauß": ["STRAUSS"],
    "İsmail Y\u0131lmaz": ["ismail yilmaz", "İSMAİL YILMAZ", "ISMAIL  YILMAZ"],
}


def test_a_player_is_found_in_any_case(store):
    for length, name in enumerate([*TYPED, "ÉLOÏSE", "Eloise"], 3):
        importing.add(store, replace(short_match(length=length), players=(name, "Other")))
    do_first_passes(store)
    for name, spellings in TYPED.items():
        for typed in spellings:
            hits = all_hits(store, 0, replace(Filter.parse(""), player=typed))
            expected = {name, "ÉLOÏSE"} if name == "Éloïse" else {name}
            assert {hit.name for hit in hits} == expected


def test_an_account_is_found_in_any_case(store):
    for name in TYPED:
        store.run(accounts.add_guest, name)
    for name, spellings in TYPED.items():
        for typed in spellings:
            found, count = store.run(accounts.search, typed[:-1], 9, 0)
            assert ([each.name for each in found], count) == ([name], 1)
    found, count = store.run(accounts.search, "", 2, 1)
    assert ([each.name for each in found], count) == (["Strauß", "Éloïse"], 5)
