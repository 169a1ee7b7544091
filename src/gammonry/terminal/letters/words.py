"""What has happened, as the letter board tells it."""

from gammonry.rules import BLACK, WHITE, Ending, Event, MatchState, Result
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
    colour_label,
)
from gammonry.terminal.letters.board import letter_of, score_of
from gammonry.text import Message, gettext, ngettext

# Translators: Z, 2, Y, BACK, RESIGN and QUIT are typed as they stand.
HELP = Message(
    "MAN? takes a letter (Z is the bar), then SPACES? one die's number. 2 doubles.\n"
    "Y ends a turn with no legal step. A whole play can be typed too: 8/5 6/5.\n"
    "BACK takes back this turn's steps, RESIGN gives up the game, and QUIT leaves."
)
# Translators: these stand after a colon, as in "White wins 2 points: a gammon."
_WON = {
    Result.SINGLE: Message("a single game"),
    Result.GAMMON: Message("a gammon"),
    Result.BACKGAMMON: Message("a backgammon"),
}
_RESIGNED = {
    Result.SINGLE: Message("a single game resigned"),
    Result.GAMMON: Message("a gammon resigned"),
    Result.BACKGAMMON: Message("a backgammon resigned"),
}


def event_lines(event: Event) -> list[str]:
    """Return a line for the action, where it needs one, and the result if it ended a game."""
    action, before, after = event.action, event.before, event.after
    name, lines = colour_label(action.by), []
    match action:
        case OpeningThrow(by, roll) if after.terms.variant.has_opening_throw:
            dice = {by: roll.high, 1 - by: roll.low}
            lines.append(
                gettext(
                    "White throws %(white)s and Black %(black)s: %(name)s starts.",
                    white=dice[WHITE],
                    black=dice[BLACK],
                    name=name,
                )
            )
        case Move(by) if play := after.last_play:
            steps = [
                f"{letter_of(start, by)}-{letter_of(end, by)}{'*' * hit}"
                for start, end, hit in play.steps
            ]
            made = f"{' '.join(steps)} ({play})" if steps else gettext("no legal step")
            lines.append(f"{name} {before.roll}: {made}")
        case Double():
            lines.append(
                gettext("%(name)s doubles to %(value)s.", name=name, value=2 * before.cube.value)
            )
        case Take() | Beaver():
            lines.append(
                gettext(
                    "%(name)s takes: the game is now for %(value)s.",
                    name=name,
                    value=after.cube.value,
                )
            )
        case Drop():
            lines.append(gettext("%(name)s passes.", name=name))
        case Decline():
            lines.append(gettext("%(name)s rejects.", name=name))
        case Resign(_, result):
            offers = {
                Result.SINGLE: gettext("%(name)s offers to resign a single.", name=name),
                Result.GAMMON: gettext("%(name)s offers to resign a gammon.", name=name),
                Result.BACKGAMMON: gettext("%(name)s offers to resign a backgammon.", name=name),
            }
            lines.append(offers[result])
        case SetUp():
            lines.append(
                gettext("The game starts from a set-up position, with %(name)s on roll.", name=name)
            )
        case Forfeit():
            return [gettext("%(name)s gives up the match.", name=name), _score(after)]
    return lines + _result(after) if after.end and not before.end else lines


def _result(state: MatchState) -> list[str]:
    assert state.end
    end, cube = state.end, state.cube.value
    how = (_RESIGNED if end.how is Ending.RESIGNED else _WON)[end.result]
    if end.how is Ending.DROPPED:
        how = Message("the double was passed")
    fields = {"name": colour_label(end.winner), "how": how, "cube": cube}
    if cube > 1:
        won = ngettext(
            "%(name)s wins %(num)s point: %(how)s, with the cube on %(cube)s.",
            "%(name)s wins %(num)s points: %(how)s, with the cube on %(cube)s.",
            end.points,
            **fields,
        )
    else:
        won = ngettext(
            "%(name)s wins %(num)s point: %(how)s.",
            "%(name)s wins %(num)s points: %(how)s.",
            end.points,
            **fields,
        )
    lines = [won, _score(state)]
    if state.terms.length and state.winner is not None:
        lines.append(gettext("%(name)s wins the match.", name=colour_label(state.winner)))
    return lines


def _score(state: MatchState) -> str:
    return gettext("Score: %(score)s", score=score_of(state))
