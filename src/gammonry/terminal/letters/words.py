"""What has happened, as the letter board tells it."""

from gammonry.rules import BLACK, COLOURS, WHITE, Ending, Event, MatchState, Result
from gammonry.rules.actions import (
    Beaver,
    Decline,
    Double,
    Drop,
    Forfeit,
    Move,
    OpeningThrow,
    Resign,
    SetUp,
    Take,
)
from gammonry.terminal.letters.board import letter_of, score_of

HELP = """\
MAN? takes a letter (Z is the bar), then SPACES? one die's number. 2 doubles.
Y ends a turn with no legal step. A whole play can be typed too: 8/5 6/5.
BACK takes back this turn's steps, RESIGN gives up the game, and QUIT leaves."""


def told(event: Event) -> list[str]:
    """A line for the action, where it needs one, and the result if it ended a game."""
    action, before, after = event.action, event.before, event.after
    name, lines = COLOURS[action.by], []
    match action:
        case OpeningThrow(by, roll) if after.terms.variant.has_opening_throw:
            dice = {by: roll.high, 1 - by: roll.low}
            lines.append(f"White throws {dice[WHITE]} and Black {dice[BLACK]}: {name} starts.")
        case Move(by) if play := after.last_play:
            steps = [
                f"{letter_of(start, by)}-{letter_of(end, by)}{'*' * hit}"
                for start, end, hit in play.steps
            ]
            made = f"{' '.join(steps)} ({play})" if steps else "no legal step"
            lines.append(f"{name} {before.roll}: {made}")
        case Double():
            lines.append(f"{name} doubles to {2 * before.cube.value}.")
        case Take() | Beaver():
            lines.append(f"{name} takes: the game is now for {after.cube.value}.")
        case Drop():
            lines.append(f"{name} passes.")
        case Decline():
            lines.append(f"{name} rejects.")
        case Resign(_, result):
            lines.append(f"{name} offers to resign a {result}.")
        case SetUp():
            lines.append(f"The game starts from a set-up position, with {name} on roll.")
        case Forfeit():
            return [f"{name} gives up the match.", f"Score: {score_of(after)}"]
    return lines + _result(after) if after.end and not before.end else lines


def _result(state: MatchState) -> list[str]:
    assert state.end
    end, cube = state.end, state.cube.value
    why = "the double was passed" if end.how is Ending.DROPPED else f"a {end.result}"
    if end.result is Result.SINGLE and end.how is not Ending.DROPPED:
        why += " game"
    why += " resigned" * (end.how is Ending.RESIGNED) + f", with the cube on {cube}" * (cube > 1)
    lines = [
        f"{COLOURS[end.winner]} wins {end.points} point{'s' * (end.points > 1)}: {why}.",
        f"Score: {score_of(state)}",
    ]
    if state.terms.length and state.winner is not None:
        lines.append(f"{COLOURS[state.winner]} wins the match.")
    return lines
