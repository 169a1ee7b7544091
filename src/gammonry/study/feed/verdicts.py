"""The engine's part in the feed. A post is searched once, and answers are graded from that."""

from datetime import date

from gammonry.analysis import Choice, CubeChoice, Judgement, judge
from gammonry.engine import Cancel, Candidate, Engine
from gammonry.rules import Situation
from gammonry.store.feed.posts import Post
from gammonry.store.feed.verdict import Verdict
from gammonry.study.answers import PLY, read_choice
from gammonry.study.problems import problem

_BREADTH = 6


def search(engine: Engine, cancel: Cancel, *, situation: Situation) -> Verdict:
    position, cube, score = situation.position, situation.cube_in_play, situation.score
    if situation.roll is None:
        return Verdict(cube=engine.cube(position, cube=cube, score=score, ply=PLY, cancel=cancel))
    plays = engine.plays(
        position, situation.roll, cube=cube, score=score, ply=PLY, breadth=_BREADTH, cancel=cancel
    )
    return Verdict(tuple(each for each in plays if each.ply == PLY))


def daily_problem(engine: Engine, cancel: Cancel, *, day: date) -> tuple[Situation, Verdict]:
    situation = problem(engine, cancel, seed=day.isoformat())
    return situation, search(engine, cancel, situation=situation)


def search_play(engine: Engine, cancel: Cancel, *, post: Post, choice: Choice) -> Candidate:
    """An answer that the verdict passed over, at the verdict's depth."""
    judgement = judge(engine, post.situation, choice, ply=PLY, cancel=cancel)
    return next(each for each in judgement.candidates if each.play == judgement.played)


def judged(post: Post, choice: Choice) -> Judgement | None:
    """None for a play that the verdict lacks."""
    situation, verdict = post.situation, post.verdict
    if isinstance(choice, CubeChoice):
        return Judgement(situation, choice, cube=verdict.cube)
    assert situation.roll
    reached = situation.position.after(choice, situation.roll)
    for each in verdict.plays:
        if each.position == reached:
            return Judgement(situation, each.play, verdict.plays)
    return None


def kept_answer(post: Post, text: str) -> Judgement:
    judgement = judged(post, read_choice(post.situation, text))
    assert judgement, "a play joins the verdict with the first answer that gives it"
    return judgement
