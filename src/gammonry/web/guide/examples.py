"""The guide's worked examples, in the words and figures that the product itself would give."""

from dataclasses import dataclass

from gammonry.engine import Candidate, Chances, Choices, CubeDecision
from gammonry.engine.panel import Line, cube_lines, play_lines, verdict
from gammonry.rules import ROLLS, Cube, GammonryError, Money
from gammonry.web.guide.pictures import Picture

_THROWS = 36
_EVEN = Chances(0.5, 0, 0, 0, 0)


@dataclass(frozen=True, slots=True)
class LastRoll:
    wins: int
    losses: int
    """Wins and losses are counted out of 36 throws."""
    lines: tuple[Line, Line, Line]
    verdict: str


def last_roll(picture: Picture) -> LastRoll:
    """The exact cube decision where the mover bears off with this roll or loses."""
    position = picture.state.position
    wins = sum(
        roll.ways
        for roll in ROLLS
        if any(position.after(play, roll).is_over for play in position.plays(roll))
    )
    losses = _THROWS - wins
    equity = (wins - losses) / _THROWS
    decision = CubeDecision(equity, 2 * equity, Chances(wins / _THROWS, 0, 0, 0, 0), ply=0)
    return LastRoll(wins, losses, cube_lines(decision, Cube(), Money()), verdict(decision))


def ranked(picture: Picture, equities: dict[str, float]) -> list[Line]:
    """The hint panel's lines for plays with these equities, which are given best first."""
    candidates = []
    for text, equity in equities.items():
        played = picture.plays(text)
        assert played.play
        candidates.append(Candidate(played.play, played.outcome.position, equity, _EVEN, 0, None))
    return play_lines(Choices(candidates))


def refusal(picture: Picture, text: str) -> str:
    """What a player is told who types this play."""
    try:
        picture.plays(text)
    except GammonryError as error:
        return str(error)
    raise ValueError(f"{text} is a legal play, and so no example of a wrong one")
