"""Which of the players in a person's imports and games at one device are that person.

A claim holds for a name in any case. That is worked out on reading, so no stored name changes.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from gammonry.store.db.case_folding import search_key
from gammonry.store.db.database import upsert
from gammonry.store.library.tables import imports, names
from gammonry.store.matches.records import SeatKind
from gammonry.store.matches.tables import matches, seats

_PLACEHOLDERS = "Player 1", "Player 2"  # Other programs write these where no name was given.


class PlayerName(NamedTuple):
    name: str
    matches: int
    is_mine: bool


def is_mine(connection: sa.Connection, table: sa.Table, owner: int) -> sa.ColumnElement[bool]:
    """Return the condition that the owner made a row of `decisions` or `blocks`."""
    return table.c.own | (table.c.name.in_(mine(connection, owner)) & _goes_by_name(table))


def mine(connection: sa.Connection, owner: int) -> list[str]:
    """Return the names that the owner has claimed, and the other cases that they are written in."""
    claimed = connection.scalars(sa.select(names.c.name).filter_by(owner=owner)).all()
    if not claimed:
        return []
    keys = set(map(search_key, claimed))
    seated = connection.scalars(_typed_names(owner).distinct())
    alike = [name for name in seated if search_key(name) in keys]
    players = by_player(connection, owner, [*claimed, *alike])
    return sorted(name for each in players if set(each) & set(claimed) for name in each)


def by_player(connection: sa.Connection, owner: int, found: Iterable[str]) -> list[list[str]]:
    """Group the names that differ only in case, keeping their order.

    Names that have played each other are two people, as they are for a merge.
    """
    groups = defaultdict[str, list[str]](list)
    listed = dict.fromkeys(found)
    for name in listed:
        groups[search_key(name)].append(name)
    shared = [name for group in groups.values() if len(group) > 1 for name in group]
    if not shared:
        return list(groups.values())
    rival = seats.alias()
    is_rival = (rival.c.match_number == seats.c.match_number) & (rival.c.name != seats.c.name)
    pairs = _typed_names(owner).add_columns(rival.c.name).join(rival, is_rival)
    met = connection.execute(pairs.where(seats.c.name.in_(shared)).distinct())
    apart = {search_key(one) for one, other in met if search_key(one) == search_key(other)}
    players = ([name] if search_key(name) in apart else groups[search_key(name)] for name in listed)
    return list({each[0]: each for each in players}.values())


def without(claimed: Iterable[str], name: str) -> list[str]:
    """Return the claims that are left if this name is given up, in every case."""
    return [each for each in claimed if search_key(each) != search_key(name)]


def claim(connection: sa.Connection, owner: int, chosen: Iterable[str]) -> None:
    """Say that these names and no others are the owner's, in present and future matches."""
    rows = [{"owner": owner, "name": name} for name in set(chosen)]
    connection.execute(names.delete().filter_by(owner=owner))
    if rows:
        connection.execute(upsert(connection, names).on_conflict_do_nothing(), rows)


def move_claim(connection: sa.Connection, owner: int, old: str, new: str, rival: str) -> None:
    """Claim a corrected name. The old spelling stays claimed while another match has it.

    `rival` is the other player's name in the match, which has been corrected already.
    """
    own = mine(connection, owner)
    is_gone = not connection.execute(_typed_names(owner).where(seats.c.name == old)).first()
    # A spelling that no match has any more may have been the owner's by another case.
    was_alike = is_gone and without(own, old) != own and search_key(old) != search_key(rival)
    if old in own or was_alike:
        claim(connection, owner, {*own} - ({old} if is_gone else set()) | {new})


def offered(connection: sa.Connection, owner: int, limit: int = 12) -> list[PlayerName]:
    """Return the commonest names in the owner's matches, and all that are claimed."""
    count = sa.func.count(sa.distinct(seats.c.match_number))
    query = (
        sa.select(seats.c.name, count)
        .join_from(seats, matches)
        .where(matches.c.owner == owner, seats.c.name != "", _goes_by_name(seats))
        .group_by(seats.c.name)
        .order_by(count.desc(), seats.c.name)
    )
    claimed = mine(connection, owner)
    counts = dict(connection.execute(query).all())
    players = [
        PlayerName(each[0], sum(counts.get(name, 0) for name in each), each[0] in claimed)
        for each in by_player(connection, owner, [*counts, *claimed])
    ]
    players.sort(key=lambda each: -each.matches)
    return [each for place, each in enumerate(players) if place < limit or each.is_mine]


def in_imports(connection: sa.Connection, owner: int) -> list[str]:
    """Return every name in the owner's imports, the commonest first."""
    return list(_counts_in_imports(connection, owner))


def likely_mine(connection: sa.Connection, owner: int) -> list[str]:
    """Return a few names to offer to someone who has claimed none."""
    if mine(connection, owner):
        return []
    counts = _counts_in_imports(connection, owner)
    players = by_player(connection, owner, counts)
    players.sort(key=lambda each: -sum(counts[name] for name in each))
    return [name for name, *_ in players if name not in _PLACEHOLDERS][:3]


def are_unclaimed(connection: sa.Connection, owner: int) -> bool:
    """Return whether there are names to choose from, and none is chosen."""
    return not mine(connection, owner) and bool(offered(connection, owner, 1))


def _counts_in_imports(connection: sa.Connection, owner: int) -> dict[str, int]:
    seated = seats.join(imports, imports.c.match_number == seats.c.match_number)
    query = sa.select(seats.c.name, sa.func.count()).select_from(seated).group_by(seats.c.name)
    query = query.where(imports.c.owner == owner, seats.c.name != "")
    return dict(connection.execute(query.order_by(sa.func.count().desc(), seats.c.name)).all())


def _typed_names(owner: int) -> sa.Select[str]:
    """Select the names in the owner's matches, other than those of accounts."""
    query = sa.select(seats.c.name).join_from(seats, matches)
    return query.where(matches.c.owner == owner, seats.c.account.is_(None))


def _goes_by_name(table: sa.Table) -> sa.ColumnElement[bool]:
    """Return the condition that only its name tells whose a row is.

    That is so in an import, and where two people at one device gave their names. Elsewhere the
    seat tells, and an opponent may bear a name that the owner has in some file.
    """
    seat, match = seats.alias(), table.c.match_number
    is_known = (seat.c.kind == SeatKind.COMPUTER.value) | seat.c.account.is_not(None)
    known = sa.exists().where(seat.c.match_number == match, is_known).correlate(table)
    imported = sa.exists().where(imports.c.match_number == match).correlate(table)
    return imported | ((table.c.name != "") & ~known)
