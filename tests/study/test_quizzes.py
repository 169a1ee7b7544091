from gammonry.formats import xgid
from gammonry.library import importing
from gammonry.rules import Position, Situation
from gammonry.store.search import hits as search_hits
from gammonry.store.search.filters import Filter
from gammonry.study import quizzes
from tests.support.reviews import do_first_passes, short_match


def test_a_drill_has_neighbours_if_one_sided_and_keeps_the_order_of_likeness(store):
    importing.add(store, short_match(), 0)
    do_first_passes(store)

    def asks(query):
        return quizzes.of_search(store, 0, Filter.parse(query))

    for query, neighbours in [
        ("cube-error=wrong-pass", 1),
        ("cube-error=wrong-double,wrong-pass", 2),
        ("min-loss=40", 0),
    ]:
        hits = store.run(search_hits.first, 0, Filter.parse(query), 99)
        assert sum("neighbour" in ask for ask in asks(query)) == neighbours
        assert len(asks(query)) == len(hits) + neighbours

    like = f"like={xgid(Situation(Position.opening(), '31'))}"
    nearest = store.run(search_hits.first, 0, Filter.parse(like), 99)
    assert len(nearest) > 3
    assert [ask["decision"] for ask in asks(like)] == [hit.number for hit in nearest]
