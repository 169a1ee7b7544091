"""All the hits of a search, however many there are."""

from collections.abc import Iterator

from gammonry.store import Store
from gammonry.store.search import hits, scan
from gammonry.store.search.filters import Filter
from gammonry.store.search.hits import Hit

_BATCH = 500


def all_hits(store: Store, owner: int, asked: Filter) -> Iterator[Hit]:
    """Search at once, and read the hits in batches, so that a slow reader holds no transaction."""
    ranks = store.run(scan.ranks, owner, asked)
    ranks.sort()
    batches = (ranks[start : start + _BATCH] for start in range(0, len(ranks), _BATCH))
    return (hit for batch in batches for hit in store.run(hits.with_ranks, owner, asked, batch))
