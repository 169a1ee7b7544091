"""Reads a review from the store: whole, or only the games that have changed.

Progress is always read first, so that it never claims more than the figures show.
"""

from contextlib import suppress
from itertools import groupby

from gammonry.analysis import Judgement, Performance
from gammonry.analysis.rollouts import judged_by
from gammonry.formats.transcripts.default_names import shown_name
from gammonry.formats.transcripts.outcome import forfeit_text
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import WHITE, MatchState, replay
from gammonry.store import MatchRecord, Store, StoreError
from gammonry.store.library import notes
from gammonry.store.matches.practice import practice_games
from gammonry.store.matches.records import names_of
from gammonry.store.review import findings, scheduling
from gammonry.store.review import games as review_games
from gammonry.store.review.progress import review_progress
from gammonry.store.rollouts import listing, results
from gammonry.web.analysis.panel import judgement_json
from gammonry.web.analysis.position_view import still_scene
from gammonry.web.core.services import Services
from gammonry.web.core.view import View
from gammonry.web.review import summary, wording
from gammonry.web.review.models import MatchReview, ReviewChanges, ReviewProgress
from gammonry.web.review.moves import ListedGame, ListedMove, list_games
from gammonry.web.review.progress import progress_json
from gammonry.web.review.view import game_json


def load_progress(services: Services, record: MatchRecord, owner: int) -> ReviewProgress:
    """Whoever asks is waiting for the review, so it goes before the others."""
    with suppress(StoreError):  # A full disk is no reason not to show it.
        services.store.run(scheduling.watch, record)
    rollouts = services.store.run(listing.of_match, owner, record.id)
    progress = services.store.run(review_progress, record)
    return progress_json(progress, services.scheduler.status, rollouts, is_watched=True)


def load_review(
    services: Services, record: MatchRecord, owner: int, transcript: Transcript, view: View
) -> MatchReview:
    progress = load_progress(services, record, owner)
    review = services.store.run(findings.load, record, owner=owner)
    transcript, terms = wording.named(transcript), transcript.terms
    games = list_games(transcript, review, with_open=record.imported)
    # A match can be forfeited before its first game.
    last = games[-1].last if games else replay(terms, transcript.actions)
    both = review.performance(0), review.performance(1)
    return MatchReview(
        **dict(_changes(services, record, owner, view, progress, games, both)),
        names=view.pair(WHITE, *map(shown_name, transcript.players)),
        score=view.pair(WHITE, *transcript.final_score),
        graph=summary.graph(transcript, games, view.near),
        start=still_scene(MatchState(terms), view),
        over=last.winner is not None,
        outcome=forfeit_text(last, transcript.players),
        cubeless=not terms.cube or terms.variant.one_double,
    )


def load_changes(
    services: Services, record: MatchRecord, owner: int, view: View, after: int
) -> ReviewChanges:
    """Return what has changed since a revision, at a cost that goes by the change alone."""
    store = services.store
    progress, last = (
        load_progress(services, record, owner),
        store.run(review_progress, record).games,
    )
    games = [
        game
        for run in store.run(review_games.changed_since, record, after)
        for game in _games(store, record, owner, run, is_last=last in run)
    ]
    both = store.run(findings.totals, record, owner)
    return _changes(services, record, owner, view, progress, games, both)


def _changes(
    services: Services,
    record: MatchRecord,
    owner: int,
    view: View,
    progress: ReviewProgress,
    games: list[ListedGame],
    both: tuple[Performance, Performance],
) -> ReviewChanges:
    store, prs, unmade = services.store, [each.pr for each in both], None
    practice = set() if record.imported else store.run(practice_games, record)
    if games and games[-1].moves and (last := games[-1].moves[-1]).is_open:
        unmade = _unmade(store, record, owner, last)
    return ReviewChanges(
        progress=progress,
        games=[game_json(game, view, game.number in practice) for game in games],
        pr=view.pair(WHITE, *map(wording.pr_text, prs)),
        band=view.pair(WHITE, *map(wording.band_text, prs)),
        rows=summary.rows(both, record.terms, view),
        unmade=judgement_json(unmade, is_made=False) if unmade else None,
    )


def _unmade(store: Store, record: MatchRecord, owner: int, move: ListedMove) -> Judgement | None:
    rolled = judged_by(store.run(results.verdicts, owner, move.situation), move.situation, None)
    return rolled or store.run(findings.unmade, record, move.seq, move.state)


def _games(
    store: Store, record: MatchRecord, owner: int, run: range, *, is_last: bool
) -> list[ListedGame]:
    story = store.run(review_games.story, record, run)
    if not story:
        return []
    seqs = range(story[0].seq, story[-1].seq + 1)
    comments, analysis = store.run(notes.read, record, owner, seqs)
    names = wording.names(names_of(record.seats, imported=record.imported))
    return list_games(
        Transcript(record.terms, names, (), comments=comments, analysis=analysis),
        store.run(findings.load, record, run, owner),
        [list(events) for _, events in groupby(story, lambda event: event.after.game)],
        with_open=record.imported and is_last,
    )
