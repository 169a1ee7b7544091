"""Who meets whom in a tournament, and who is ahead. `seeds` are accounts, the strongest first."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from gammonry.store.club.tournaments import Pairing, TournamentKind


@dataclass(frozen=True, slots=True)
class StandingsRow:
    account: int
    wins: int
    losses: int
    margin: int
    """Points won less points lost."""


def rounds(
    kind: TournamentKind, seeds: Sequence[int], made: Collection[Pairing]
) -> list[list[Pairing]]:
    """Return the whole draw: the pairings that are `made`, and the others as far as known."""
    known = {(pairing.round, pairing.place): pairing for pairing in made}
    drawn: list[list[Pairing]] = []
    if kind is TournamentKind.ROUND_ROBIN:
        for meetings in _circle(seeds):
            drawn.append(_round(len(drawn), meetings, known))
        return drawn
    players = [seeds[rank] if rank < len(seeds) else None for rank in _bracket_order(len(seeds))]
    while len(players) > 1:
        drawn.append(_round(len(drawn), list(zip(players[::2], players[1::2], strict=True)), known))
        players = [pairing.winner for pairing in drawn[-1]]
    return drawn


def due(kind: TournamentKind, seeds: Sequence[int], made: Collection[Pairing]) -> Iterator[Pairing]:
    """Yield the pairings to make now. Nobody waits for a round, or plays two at once."""
    drawn, known = rounds(kind, seeds, made), {(each.round, each.place) for each in made}
    busy: set[int | None] = set()
    for number, pairings in enumerate(drawn):
        for pairing in pairings:
            if kind is TournamentKind.ROUND_ROBIN:
                is_ready = busy.isdisjoint(pairing.players)
            else:
                before = drawn[number - 1][2 * pairing.place :][:2] if number else []
                is_ready = all(each.is_decided for each in before)
            if is_ready and (pairing.round, pairing.place) not in known:
                yield pairing
            if not pairing.is_decided:
                busy.update(pairing.players)


def standings(
    seeds: Sequence[int], made: Collection[Pairing], withdrawn: Collection[int] = ()
) -> list[StandingsRow]:
    """Rank by wins, wins among those who are level, margin and seed; the withdrawn last."""
    wins, losses, margin = Counter[int | None](), Counter[int | None](), Counter[int | None]()
    decided = [pairing for pairing in made if pairing.is_decided]
    for pairing in decided:
        for side, player in enumerate(pairing.players):
            (wins if player == pairing.winner else losses)[player] += 1
            margin[player] += pairing.score[side] - pairing.score[1 - side]
            margin[player] += pairing.credit if player == pairing.winner else -pairing.credit
    among_level = Counter(
        each.winner for each in decided if wins[each.players[0]] == wins[each.players[1]]
    )
    ranked = sorted(
        seeds, key=lambda each: (each in withdrawn, -wins[each], -among_level[each], -margin[each])
    )
    return [StandingsRow(each, wins[each], losses[each], margin[each]) for each in ranked]


def _round(
    number: int,
    meetings: Sequence[tuple[int | None, int | None]],
    known: dict[tuple[int, int], Pairing],
) -> list[Pairing]:
    return [
        known.get((number, place), Pairing(number, place, players))
        for place, players in enumerate(meetings)
    ]


def _bracket_order(count: int) -> list[int]:
    """Return the ranks from the top down, so that the best meet last and get the byes."""
    order = [0]
    while len(order) < count:
        order = [each for rank in order for each in (rank, 2 * len(order) - 1 - rank)]
    return order


def _circle(seeds: Sequence[int]) -> Iterator[list[tuple[int, int]]]:
    """Yield the rounds. The top seed sits still, and meets the second seed last."""
    ring: list[int | None] = [*seeds, *[None] * (len(seeds) % 2)]
    for _ in ring[1:]:
        facing = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        yield [(one, other) for one, other in facing if one is not None and other is not None]
        ring.insert(1, ring.pop())
