"""A whole review from one side of the table, in the shapes of `static/review/types.d.ts`."""

from collections.abc import Callable
from dataclasses import asdict

from gammonry.analysis import Judgement, Review
from gammonry.formats import xgid
from gammonry.formats.transcript import Transcript
from gammonry.rules import WHITE, MatchState
from gammonry.web.hints import judgement_json
from gammonry.web.review import summary
from gammonry.web.review.moments import Game, Moment, games_of
from gammonry.web.review.stored import stored_lines
from gammonry.web.view import Json, View, step_json


def sheet_json(
    transcript: Transcript,
    review: Review,
    view: View,
    practice: set[int],
    unmade: Callable[[int, MatchState], Judgement | None] | None,
) -> Json:
    """`unmade` is for imports: it finds what is kept of the decision at which the file stops."""
    transcript = summary.named(transcript)
    games = games_of(transcript, review, with_open=unmade is not None)
    last = games[-1].moments[-1] if games and games[-1].moments else None
    kept = unmade(last.seq, last.state) if unmade and last and last.is_open else None
    prs = review.pr
    return {
        "names": view.pair(WHITE, *transcript.players),
        "score": view.pair(WHITE, *transcript.final_score),
        "pr": view.pair(WHITE, *map(summary.pr_text, prs)),
        "band": view.pair(WHITE, *map(summary.band_text, prs)),
        "rows": [_row(row, view) for row in summary.rows(review)] if review.decisions else [],
        "graph": asdict(summary.graph(transcript, games, view.near)),
        "games": [_game(game, view, game.number in practice) for game in games],
        "unmade": kept and judgement_json(kept, is_made=False),
        "start": _scene(MatchState(transcript.terms), view),
        "over": bool(games) and games[-1].ends_match,
        "cubeless": not transcript.terms.cube or transcript.terms.is_classic,
    }


def _row(row: summary.Row, view: View) -> Json:
    return asdict(row) | {
        "cells": view.pair(WHITE, *row.cells),
        "notes": view.pair(WHITE, *(row.notes or ("", ""))),
    }


def _game(game: Game, view: View, is_practice: bool) -> Json:
    prs = game.review.pr if game.review else (None, None)
    return {
        "number": game.number,
        "score": view.pair(WHITE, *game.start.points),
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
