"""What the engine found in a match, to and from its rows."""

import json
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from gammonry.analysis import Decision, Finding, Judgement, Luck, Review
from gammonry.analysis.passes import story_of
from gammonry.rules import MatchState
from gammonry.store.database import upsert
from gammonry.store.records import MatchRecord, reading
from gammonry.store.reviews import decisions, queue
from gammonry.store.reviews.spelling import read_decision, read_judgement, write_decision
from gammonry.store.store import Store
from gammonry.store.tables.library import findings, reviews
from gammonry.store.tables.play import matches


def load(store: Store, match: MatchRecord, games: range | None = None) -> Review:
    """The games that the first pass has done, or those of them in a range."""
    done = range(1, queue.progress(store, match).first + 1)
    actions = store.actions(match) if done else []
    with reading(match.id):
        story = story_of(match.terms, actions)
    story = [e for e in story if e.after.game in done and (games is None or e.after.game in games)]
    if not story:
        return Review(match.terms, ())
    query = sa.select(findings).filter_by(match_number=match.number)
    query = query.where(findings.c.seq.between(story[0].seq, story[-1].seq))
    with store.transaction() as connection:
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


def decision(store: Store, match: MatchRecord, seq: int) -> Decision | None:
    """The one that this action made, if it has been reviewed."""
    query = sa.select(findings).filter_by(match_number=match.number, seq=seq)
    with store.transaction() as connection:
        row = connection.execute(query).first()
    if row is None or row.decision is None:
        return None
    actions = store.actions(match)[:seq]
    with reading(match.id):
        return read_decision(row.decision, row.trials, story_of(match.terms, actions)[-1])


def keep(store: Store, match: MatchRecord, *deeper: Decision) -> bool:
    """Replace what is stored of these decisions, where it is shallower. False if none was."""
    with store.transaction() as connection:
        return _lock(connection, match) and _deepen(connection, match, deeper)


def unmade(store: Store, match: MatchRecord, seq: int, state: MatchState) -> Judgement | None:
    """What is kept of the decision at which a file stops. `seq` follows its last action."""
    query = sa.select(findings).filter_by(match_number=match.number, seq=seq)
    with store.transaction() as connection, reading(match.id):
        row = connection.execute(query).first()
        return read_judgement(json.loads(row.decision), row.trials, state) if row else None


def keep_unmade(store: Store, match: MatchRecord, decided: Decision) -> None:
    """Unless a deeper one is there. Nobody made this choice, so it is in no PR and no search."""
    with store.transaction() as connection:
        if _lock(connection, match):
            connection.execute(
                upsert(connection, findings)
                .values(match_number=match.number, seq=decided.seq, **_judged(decided))
                .on_conflict_do_update(
                    index_elements=["match_number", "seq"],
                    set_=_judged(decided),
                    where=_is_shallower(decided),
                )
            )


def save(
    store: Store, match: MatchRecord, claim: queue.Claim, game: int, found: Sequence[Finding]
) -> bool:
    """Store the claim's pass as far as this game; or nothing, and False, if the lease is lost."""
    decided = [each.decision for each in found if each.decision]
    is_first = claim.stage is queue.Stage.WAITING
    rows = [_row(match, each) for each in found if is_first and (each.decision or each.luck)]
    choices = decisions.described(decided if is_first else ())
    with store.transaction() as connection:
        if not queue.advance(connection, claim, game):
            return False
        if not is_first:
            _deepen(connection, match, decided)
        elif rows:
            connection.execute(findings.insert(), rows)
            decisions.add(connection, match, choices)
    return True


def _lock(connection: sa.Connection, match: MatchRecord) -> bool:
    """False if the match is gone. Its number can be given to another, but not its ID."""
    number = sa.select(matches.c.number).filter_by(id=match.id).scalar_subquery()
    lock = reviews.update().where(reviews.c.match_number == number).values(games=reviews.c.games)
    return bool(connection.execute(lock).rowcount)


def _is_shallower(decided: Decision) -> sa.ColumnElement[bool]:
    stored = sa.tuple_(findings.c.trials > 0, findings.c.ply, findings.c.trials)
    return stored < decided.judgement.depth


def _deepen(connection: sa.Connection, match: MatchRecord, deeper: Iterable[Decision]) -> bool:
    kept = []
    for each in deeper:
        this = findings.update().filter_by(match_number=match.number, seq=each.seq)
        if connection.execute(this.where(_is_shallower(each)).values(_judged(each))).rowcount:
            kept.append(each)
    decisions.correct(connection, match, kept)
    return bool(kept)


def _row(match: MatchRecord, finding: Finding) -> dict[str, object]:
    luck = finding.luck
    return {
        "match_number": match.number,
        "seq": finding.event.seq,
        "luck": luck and luck.equity,
        "luck_worth": luck and luck.worth,
        **_judged(finding.decision),
    }


def _judged(decided: Decision | None) -> dict[str, object]:
    _, ply, trials = decided.judgement.depth if decided else (None, None, None)
    return {"trials": trials, "ply": ply, "decision": decided and write_decision(decided)}
