"""What the engine found in a match, to and from its rows.

Each row names the network that judged it. A verdict is replaced by any from another network, and by
a deeper one from the same. An owner's rollouts are kept apart, and are laid over these as they are
read.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import sqlalchemy as sa

from gammonry.analysis import Decision, Finding, Judgement, Luck, Review
from gammonry.analysis.findings import total
from gammonry.analysis.passes import QUICK_SECOND_PLY
from gammonry.rules import Event, MatchState
from gammonry.store.db.database import insert_or_update
from gammonry.store.jobs.kinds import JobKind
from gammonry.store.jobs.queue import Lease
from gammonry.store.matches.queries import find_match
from gammonry.store.matches.records import DamagedMatchError, MatchRecord, reading
from gammonry.store.review import decisions, games, scheduling
from gammonry.store.review.decision_json import read_decision, read_judgement, write_decision
from gammonry.store.review.progress import review_progress
from gammonry.store.review.tables import findings
from gammonry.store.rollouts import queueing, results
from gammonry.store.study import cards

# A new network's first pass would be a step back from such a verdict, so it is redone as it was.
_IS_DEEP_ANALYSIS = (sa.func.coalesce(findings.c.trials, 0) > 0) | (
    sa.func.coalesce(findings.c.ply, 0) > QUICK_SECOND_PLY
)


def load(
    connection: sa.Connection,
    match: MatchRecord,
    wanted: range | None = None,
    owner: int | None = None,
) -> Review:
    """Return `searched`, with the rollouts of this owner, or else of the match's only one."""
    review, owners = searched(connection, match, wanted), decisions.owners_of(match)
    if owner is None and len(owners) > 1:
        return review
    rolled = results.applied(connection, owners[0] if owner is None else owner, review.decisions)
    by_seq = {each.seq: each for each in rolled}
    found = (Finding(f.event, by_seq.get(f.event.seq), f.luck) for f in review.findings)
    return replace(review, findings=tuple(found))


def searched(connection: sa.Connection, match: MatchRecord, wanted: range | None = None) -> Review:
    """Return the review of the games that have had their first pass, or of those in a range."""
    stop = review_progress(connection, match).first + 1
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


def totals(
    connection: sa.Connection, match: MatchRecord, owner: int | None = None
) -> games.Performances:
    """Return each player's performance so far. Only the games that have changed are read."""
    if len(decisions.owners_of(match)) > 1:  # Each has their own rollouts, and so their own sums.
        review = load(connection, match, owner=owner)
        return review.performance(0), review.performance(1)
    done = range(1, review_progress(connection, match).first + 1)
    kept = games.read_sums(connection, match)
    sums = {game: both for game, (_, both) in kept.items() if both and game in done}
    ends: dict[int, Event] = {}
    for run in games.runs(set(done) - set(sums)):
        loaded = load(connection, match, run).games
        sums |= {game: (each.performance(0), each.performance(1)) for game, each in loaded.items()}
        loaded.pop(done[-1], None)  # A forfeit may yet follow it, and change its result.
        ends |= {game: review.findings[-1].event for game, review in loaded.items()}
    if ends and scheduling.lock(connection, match):  # The lock is taken only after the slow part.
        for game, last in ends.items():
            revision, _ = kept.get(game, (0, None))
            games.keep_sums(connection, match, revision, last, sums[game])
    white, black = (total([sums[game][player] for game in sorted(sums)]) for player in (0, 1))
    return white, black


def decision(connection: sa.Connection, match: MatchRecord, seq: int) -> Decision | None:
    """Return the decision that this action made, if it has been reviewed, without any rollout."""
    query = sa.select(findings).filter_by(match_number=match.number, seq=seq)
    row = connection.execute(query).first()
    if row is None or row.decision is None:
        return None
    event = games.event(connection, match, seq)
    with reading(match.id):
        return read_decision(row.decision, row.trials, event) if event else None


def keep(connection: sa.Connection, match: MatchRecord, network: str, *deeper: Decision) -> bool:
    """Store these verdicts of this network. Return False if none replaced a stored one."""
    queueing.lock(connection, decisions.owners_of(match))
    if not scheduling.lock(connection, match):
        return False
    scheduling.note_network(connection, match, network)
    kept = _replace(connection, match, network, deeper)
    games.mark_changed(connection, match, {each.game for each in kept})
    return bool(kept)


def follow_rollouts(
    connection: sa.Connection, match_id: str, owner: int, seqs: Sequence[int]
) -> None:
    """Judge these decisions again for their owner, whose rollouts of them have changed."""
    match = find_match(connection, match_id)
    if match is None or not scheduling.lock(connection, match):
        return
    with suppress(DamagedMatchError):  # One such match must not hold up a rollout for ever.
        found = [each for seq in seqs if (each := decision(connection, match, seq))]
        decisions.correct(connection, match, found, [owner])
        games.mark_changed(connection, match, {each.game for each in found})
        cards.follow_rollouts(connection, match.number, owner, seqs)


def unmade(
    connection: sa.Connection, match: MatchRecord, seq: int, state: MatchState
) -> Judgement | None:
    """Return the verdict on the decision at which a file stops. `seq` follows its last action."""
    query = sa.select(findings).filter_by(match_number=match.number, seq=seq)
    with reading(match.id):
        row = connection.execute(query).first()
        return read_judgement(json.loads(row.decision), row.trials, state) if row else None


def keep_unmade(
    connection: sa.Connection, match: MatchRecord, network: str, decided: Decision
) -> None:
    """Store the verdict on a decision that nobody made. It is in no PR and no search."""
    if scheduling.lock(connection, match):
        scheduling.note_network(connection, match, network)
        key = {"match_number": match.number, "seq": decided.seq}
        verdict = _verdict_columns(decided, network)
        insert_or_update(connection, findings, key, verdict, _is_superseded(decided, network))
        games.mark_changed(connection, match, [decided.game])


def save(
    connection: sa.Connection,
    match: MatchRecord,
    lease: Lease,
    game: int,
    found: Sequence[Finding],
) -> bool:
    """Store what a job found, as far as this game. Return False if the lease is lost."""
    decided = [each.decision for each in found if each.decision]
    kind, network = lease.job.kind, lease.holder.network
    is_first = kind == JobKind.FIRST_PASS
    rows = [_row(match, f, network) for f in found if is_first and (f.decision or f.luck)]
    choices = decisions.described(decided if is_first else ())
    events: list[Event] = [each.event for each in found]
    queueing.lock(connection, owners := decisions.owners_of(match))
    if not scheduling.advance(connection, match, lease, game):
        return False
    changed = {each.after.game for each in events}
    if kind == JobKind.SECOND_PASS:
        _replace(connection, match, network, decided)
        events = []  # A second pass has only some of a game's actions.
    elif kind == JobKind.REDO_GAMES:
        _replace(connection, match, network, decided, ~_IS_DEEP_ANALYSIS)
        _replace_luck(connection, match, network, found)
    elif rows:
        connection.execute(findings.insert(), rows)
        decisions.add(connection, match, choices)
        for owner in owners:
            queueing.add_missing_plays(connection, owner, [each for each, _ in choices])
    games.mark_changed(connection, match, changed, events)
    return True


def outdated_seqs(connection: sa.Connection, match: MatchRecord, network: str) -> list[int]:
    """Return the numbers of the actions that another network judged."""
    return list(connection.scalars(_outdated(match, network).order_by(findings.c.seq)))


def outdated_games(
    connection: sa.Connection, match: MatchRecord, network: str, story: Sequence[Event]
) -> set[int]:
    """Return the games in this story of which another network judged anything."""
    game_of = {each.seq: each.after.game for each in story}
    query = _outdated(match, network).where(findings.c.seq.between(min(game_of), max(game_of)))
    return {game_of[seq] for seq in connection.scalars(query)}


def _outdated(match: MatchRecord, network: str) -> sa.Select[int]:
    query = sa.select(findings.c.seq).filter_by(match_number=match.number)
    return query.where(findings.c.network != network)


def _is_superseded(decided: Decision, network: str) -> sa.ColumnElement[bool]:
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
        this = this.where(_is_superseded(each, network), *provided)
        if connection.execute(this.values(_verdict_columns(each, network))).rowcount:
            kept.append(each)
    decisions.correct(connection, match, kept)
    if review_progress(connection, match).redone is not None:  # No pass of a redo takes a card.
        outdated = set(by_seq)
    if rejudged := [each.seq for each in kept if each.seq in outdated]:
        cards.follow_verdicts(connection, match.number, rejudged)
    if deepened := [each.seq for each in kept if each.seq not in outdated]:
        cards.follow_deeper_verdicts(connection, match.number, deepened)
    return kept


def _replace_luck(
    connection: sa.Connection, match: MatchRecord, network: str, found: Iterable[Finding]
) -> None:
    """A row that also has a decision goes on naming the network that judged the decision."""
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
        **_verdict_columns(finding.decision, network),
    }


def _verdict_columns(decided: Decision | None, network: str) -> dict[str, object]:
    _, ply, trials = decided.judgement.depth if decided else (None, None, None)
    written = decided and write_decision(decided)
    return {"network": network, "trials": trials, "ply": ply, "decision": written}
