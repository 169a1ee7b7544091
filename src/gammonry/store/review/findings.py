"""What the engine found in a match, to and from its rows.

Each row names the network that judged it. A verdict gives way to any by another network, and to a
deeper one by the same.
"""

import json
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from gammonry.analysis import Decision, Finding, Judgement, Luck, Review
from gammonry.analysis.findings import total
from gammonry.analysis.passes import SECOND_PLY
from gammonry.rules import Event, MatchState
from gammonry.store.db.database import upsert
from gammonry.store.matches.records import MatchRecord, reading
from gammonry.store.matches.tables import matches
from gammonry.store.review import decisions, games, queue
from gammonry.store.review.decision_json import read_decision, read_judgement, write_decision
from gammonry.store.review.tables import findings, reviews
from gammonry.store.study import cards

# A person asked for it, since no pass goes so deep.
_IS_A_LOOK = (sa.func.coalesce(findings.c.trials, 0) > 0) | (
    sa.func.coalesce(findings.c.ply, 0) > SECOND_PLY
)


def load(connection: sa.Connection, match: MatchRecord, wanted: range | None = None) -> Review:
    """The games that the first pass has done, or those of them in a range."""
    stop = queue.progress(connection, match).first + 1
    done = range(1, stop) if wanted is None else range(wanted.start, min(wanted.stop, stop))
    story = games.story(connection, match, done) if done else []
    if not story:
        return Review(match.terms, ())
    query = sa.select(findings).filter_by(match_number=match.number)
    query = query.where(findings.c.seq.between(story[0].seq, story[-1].seq))
    rows = {row.seq: row for row in connection.execute(query)}
    found = []
    with reading(match.id):
        for event in story:
            decided = luck = None
            if row := rows.get(event.seq):
                decided = row.decision and read_decision(row.decision, row.trials, event)
                luck = None if row.luck is None else Luck(row.luck, row.luck_worth)
            found.append(Finding(event, decided, luck))
    return Review(match.terms, tuple(found))


def totals(connection: sa.Connection, match: MatchRecord) -> games.Both:
    """Each player's performance in the games reviewed. Only those that have changed are read."""
    done = range(1, queue.progress(connection, match).first + 1)
    kept = games.read_sums(connection, match)
    sums = {game: both for game, (_, both) in kept.items() if both and game in done}
    ends: dict[int, Event] = {}
    for run in games.runs(set(done) - set(sums)):
        loaded = load(connection, match, run).games
        sums |= {game: (each.performance(0), each.performance(1)) for game, each in loaded.items()}
        loaded.pop(done[-1], None)  # A forfeit may yet follow it, and change its result.
        ends |= {game: review.findings[-1].event for game, review in loaded.items()}
    if ends and _lock(connection, match):  # The lock is taken only after the slow part.
        for game, last in ends.items():
            revision, _ = kept.get(game, (0, None))
            games.keep_sums(connection, match, revision, last, sums[game])
    white, black = (total([sums[game][player] for game in sorted(sums)]) for player in (0, 1))
    return white, black


def decision(connection: sa.Connection, match: MatchRecord, seq: int) -> Decision | None:
    """The one that this action made, if it has been reviewed."""
    query = sa.select(findings).filter_by(match_number=match.number, seq=seq)
    row = connection.execute(query).first()
    if row is None or row.decision is None:
        return None
    event = games.event(connection, match, seq)
    with reading(match.id):
        return read_decision(row.decision, row.trials, event) if event else None


def keep(connection: sa.Connection, match: MatchRecord, network: str, *deeper: Decision) -> bool:
    """Store these decisions as this network judged them. False if all gave way to those there."""
    if not _lock(connection, match):
        return False
    queue.note_network(connection, match.number, network)
    kept = _replace(connection, match, network, deeper)
    games.mark_changed(connection, match, {each.game for each in kept})
    return bool(kept)


def unmade(
    connection: sa.Connection, match: MatchRecord, seq: int, state: MatchState
) -> Judgement | None:
    """What is kept of the decision at which a file stops. `seq` follows its last action."""
    query = sa.select(findings).filter_by(match_number=match.number, seq=seq)
    with reading(match.id):
        row = connection.execute(query).first()
        return read_judgement(json.loads(row.decision), row.trials, state) if row else None


def keep_unmade(
    connection: sa.Connection, match: MatchRecord, network: str, decided: Decision
) -> None:
    """As `keep`. Nobody made this choice, so it is in no PR and no search."""
    if _lock(connection, match):
        queue.note_network(connection, match.number, network)
        connection.execute(
            upsert(connection, findings)
            .values(match_number=match.number, seq=decided.seq, **_judged(decided, network))
            .on_conflict_do_update(
                index_elements=["match_number", "seq"],
                set_=_judged(decided, network),
                where=_gives_way(decided, network),
            )
        )
        games.mark_changed(connection, match, [decided.game])


def save(
    connection: sa.Connection,
    match: MatchRecord,
    claim: queue.Claim,
    game: int,
    found: Sequence[Finding],
) -> bool:
    """Store the claim's pass as far as this game; or nothing, and False, if the lease is lost."""
    decided = [each.decision for each in found if each.decision]
    is_first, network = claim.stage is queue.Stage.WAITING, claim.network
    rows = [_row(match, f, network) for f in found if is_first and (f.decision or f.luck)]
    choices = decisions.described(decided if is_first else ())
    told: list[Event] = [each.event for each in found]
    if not queue.advance(connection, claim, game):
        return False
    changed = {each.after.game for each in told}
    if claim.stage is queue.Stage.DEEPENING:
        _replace(connection, match, network, decided)
        told = []  # A second pass has only some of a game's actions.
    elif claim.stage is queue.Stage.REDOING:
        _replace(connection, match, network, decided, ~_IS_A_LOOK)
        _replace_luck(connection, match, network, found)
    elif rows:
        connection.execute(findings.insert(), rows)
        decisions.add(connection, match, choices)
    games.mark_changed(connection, match, changed, told)
    return True


def outdated_seqs(connection: sa.Connection, match: MatchRecord, network: str) -> list[int]:
    """The actions of which another network's verdict is stored."""
    return list(connection.scalars(_outdated(match, network).order_by(findings.c.seq)))


def outdated_games(
    connection: sa.Connection, match: MatchRecord, network: str, story: Sequence[Event]
) -> set[int]:
    """Those in this part of the story of which another network judged anything."""
    game_of = {each.seq: each.after.game for each in story}
    query = _outdated(match, network).where(findings.c.seq.between(min(game_of), max(game_of)))
    return {game_of[seq] for seq in connection.scalars(query)}


def _outdated(match: MatchRecord, network: str) -> sa.Select[int]:
    query = sa.select(findings.c.seq).filter_by(match_number=match.number)
    return query.where(findings.c.network != network)


def _lock(connection: sa.Connection, match: MatchRecord) -> bool:
    """False if the match is gone. Its number can be given to another, but not its ID."""
    number = sa.select(matches.c.number).filter_by(id=match.id).scalar_subquery()
    lock = reviews.update().where(reviews.c.match_number == number).values(games=reviews.c.games)
    return bool(connection.execute(lock).rowcount)


def _gives_way(decided: Decision, network: str) -> sa.ColumnElement[bool]:
    stored = sa.tuple_(findings.c.trials > 0, findings.c.ply, findings.c.trials)
    return (findings.c.network != network) | (stored < decided.judgement.depth)


def _replace(
    connection: sa.Connection,
    match: MatchRecord,
    network: str,
    judged: Iterable[Decision],
    *provided: sa.ColumnElement[bool],
) -> list[Decision]:
    by_seq = {each.seq: each for each in judged}
    if not by_seq:
        return []
    within = findings.c.seq.between(min(by_seq), max(by_seq))
    outdated = set(connection.scalars(_outdated(match, network).where(within)))
    kept = []
    for each in by_seq.values():
        this = findings.update().filter_by(match_number=match.number, seq=each.seq)
        this = this.where(_gives_way(each, network), *provided)
        if connection.execute(this.values(_judged(each, network))).rowcount:
            kept.append(each)
    decisions.correct(connection, match, kept)
    if rejudged := [each.seq for each in kept if each.seq in outdated]:
        cards.follow_verdicts(connection, match.number, rejudged)
    return kept


def _replace_luck(
    connection: sa.Connection, match: MatchRecord, network: str, found: Iterable[Finding]
) -> None:
    """A row with a decision goes by the network that judged that."""
    judge = sa.case((findings.c.decision.is_(None), network), else_=findings.c.network)
    for each in found:
        if luck := each.luck:
            this = findings.update().filter_by(match_number=match.number, seq=each.event.seq)
            connection.execute(this.values(luck=luck.equity, luck_worth=luck.worth, network=judge))


def _row(match: MatchRecord, finding: Finding, network: str) -> dict[str, object]:
    luck = finding.luck
    return {
        "match_number": match.number,
        "seq": finding.event.seq,
        "luck": luck and luck.equity,
        "luck_worth": luck and luck.worth,
        **_judged(finding.decision, network),
    }


def _judged(decided: Decision | None, network: str) -> dict[str, object]:
    _, ply, trials = decided.judgement.depth if decided else (None, None, None)
    written = decided and write_decision(decided)
    return {"network": network, "trials": trials, "ply": ply, "decision": written}
