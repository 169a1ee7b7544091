"""A whole review from one side of the table, in the shapes of `static/review/types.d.ts`."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from gammonry.analysis import Judgement, Performance, Review
from gammonry.formats import xgid
from gammonry.formats.transcripts.outcome import forfeit_text
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import WHITE, MatchState, Terms, replay
from gammonry.web.analysis.models import Analysis
from gammonry.web.analysis.panel import judgement_json
from gammonry.web.core.view import View, step_json
from gammonry.web.matches.view import Json
from gammonry.web.review import summary
from gammonry.web.review.file_analysis import stored_lines
from gammonry.web.review.moves import Game, Moment, games_of

Unmade = Callable[[int, MatchState], Judgement | None]


def sheet_json(
    transcript: Transcript,
    review: Review,
    view: View,
    practice: set[int],
    unmade: Unmade | None,
) -> Json:
    """`unmade` is for imports: it finds what is kept of the decision at which the file stops."""
    transcript = summary.named(transcript)
    games = games_of(transcript, review, with_open=unmade is not None)
    # A match can be forfeited before its first game.
    last = games[-1].last if games else replay(transcript.terms, transcript.actions)
    return {
        "names": view.pair(WHITE, *transcript.players),
        "score": view.pair(WHITE, *transcript.final_score),
        **figures_json((review.performance(0), review.performance(1)), transcript.terms, view),
        "graph": asdict(summary.graph(transcript, games, view.near)),
        "games": [game_json(game, view, game.number in practice) for game in games],
        "unmade": unmade and unmade_json(games, unmade),
        "start": _scene(MatchState(transcript.terms), view),
        "over": last.winner is not None,
        "outcome": forfeit_text(last, transcript.players),
        "cubeless": not transcript.terms.cube or transcript.terms.variant.one_double,
    }


def figures_json(both: tuple[Performance, Performance], terms: Terms, view: View) -> Json:
    prs = [each.pr for each in both]
    return {
        "pr": view.pair(WHITE, *map(summary.pr_text, prs)),
        "band": view.pair(WHITE, *map(summary.band_text, prs)),
        "rows": [_row(row, view) for row in summary.rows(both, terms)],
    }


def unmade_json(games: Sequence[Game], unmade: Unmade) -> Analysis | None:
    last = games[-1].moments[-1] if games and games[-1].moments else None
    kept = unmade(last.seq, last.state) if last and last.is_open else None
    return judgement_json(kept, is_made=False) if kept else None


def _row(row: summary.Row, view: View) -> Json:
    return asdict(row) | {
        "cells": view.pair(WHITE, *row.cells),
        "notes": view.pair(WHITE, *(row.notes or ("", ""))),
    }


def game_json(game: Game, view: View, is_practice: bool) -> Json:
    prs = game.review.pr if game.review else (None, None)
    return {
        "number": game.number,
        "score": view.pair(WHITE, *game.start.points),
        "score_after": view.pair(WHITE, *game.last.points),
        "crawford": game.start.crawford,
        "practice": is_practice,
        "result": game.result,
        "pr": view.pair(WHITE, *map(summary.pr_text, prs)),
        "moments": [_moment(each, view) for each in game.moments],
    }


def _moment(moment: Moment, view: View) -> Json:
    state, decision, luck = moment.state, moment.decision, moment.luck
    situation, stored = state.situation(bottom=WHITE), stored_lines(moment)
    assert situation
    judged = decision and {
        "played": str(decision.played),
        "best": str(decision.best),
        "is_choice": len(decision.judgement.options) > 1,
        "analysis": judgement_json(decision.judgement),
    }
    return {
        "seq": moment.seq,
        "game": state.game,
        "by": view.side(moment.player),
        "id": xgid(situation),
        "scene": _scene(state, view),
        "steps": [step_json(step) for step in moment.arrows.steps] if moment.arrows else [],
        "text": moment.text,
        "mark": moment.mark,
        "grade": moment.grade,
        "loss": moment.loss,
        "finding": moment.finding,
        "attempt": moment.attempt,
        "luck": luck and {"equity": f"{luck.equity:+z.3f}", "name": luck.name},
        "comment": moment.comment,
        "quiet": moment.is_quiet,
        "roll": moment.is_roll,
        "open": moment.is_open,
        "judged": judged,
        "chance": decision and decision.chance_of(view.near),
        "stored": stored and asdict(stored),
    }


def _scene(state: MatchState, view: View) -> Json:
    by, colours = view.side(state.turn), view.colours()
    scene: Json = {"table": view.table(state), "colours": colours, "mover": by}
    if state.roll:
        dice = state.roll.high, state.roll.low
        faces = [{"value": die, "colour": colours[by]} for die in dice]
        scene["thrown"] = {"by": by, "faces": faces}
    if state.doubled:
        scene["offer"] = 2 * state.cube.value
        scene["mover"] = view.side(1 - state.turn)  # the points are numbered for whoever decides
    return scene
