"""What has changed in a review since a page last asked, at a cost that goes by the change alone."""

from itertools import groupby

from pydantic import BaseModel, Field

from gammonry.formats.transcripts.transcript import Transcript
from gammonry.store import MatchRecord, Store
from gammonry.store.library import notes
from gammonry.store.matches.practice import practice_games
from gammonry.store.matches.records import names_of
from gammonry.store.review import findings
from gammonry.store.review import games as review_games
from gammonry.store.review.progress import Progress
from gammonry.web.analysis.models import Analysis
from gammonry.web.core.view import View
from gammonry.web.matches.view import Json
from gammonry.web.review import summary
from gammonry.web.review.moves import Game, games_of
from gammonry.web.review.view import figures_json, game_json, unmade_json


class Changes(BaseModel):
    """The fields are those of the whole review."""

    progress: summary.Status
    games: list[Json] = Field(description="Only those whose review has changed, each whole.")
    pr: dict[str, str]
    band: dict[str, str]
    rows: list[Json]
    unmade: Analysis | None = Field(description="Null unless the last game is among `games`.")


def changes(
    store: Store,
    record: MatchRecord,
    owner: int,
    view: View,
    progress: Progress,
    status: summary.Status,
    after: int,
) -> Changes:
    """`progress` must have been read first, so that it never claims more than the figures show."""
    games = [
        game
        for run in store.run(review_games.changed_since, record, after)
        for game in _games(store, record, owner, run, is_last=progress.games in run)
    ]
    practice = set() if record.imported else store.run(practice_games, record)
    return Changes.model_validate(
        {
            "progress": status,
            "games": [game_json(game, view, game.number in practice) for game in games],
            "unmade": unmade_json(
                games, lambda seq, state: store.run(findings.unmade, record, seq, state)
            ),
            **figures_json(store.run(findings.totals, record), record.terms, view),
        }
    )


def _games(
    store: Store, record: MatchRecord, owner: int, run: range, *, is_last: bool
) -> list[Game]:
    story = store.run(review_games.story, record, run)
    if not story:
        return []
    comments, analysis = store.run(
        notes.read, record, owner, range(story[0].seq, story[-1].seq + 1)
    )
    names = summary.names(names_of(record.seats, imported=record.imported))
    return games_of(
        Transcript(record.terms, names, (), comments=comments, analysis=analysis),
        store.run(findings.load, record, run),
        [list(events) for _, events in groupby(story, lambda event: event.after.game)],
        with_open=record.imported and is_last,
    )
