"""A match as the lines of a move list, each with what the engine and the file say of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gammonry.analysis import Decision, Finding, Luck, Review
from gammonry.formats.transcripts.default_names import DefaultName, shown_name
from gammonry.formats.transcripts.stored_analysis import StoredAnalysis
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import Event, MatchState, Play, Step
from gammonry.rules.actions import (
    Beaver,
    Decline,
    Double,
    Drop,
    IllegalMove,
    Move,
    OpeningThrow,
    Player,
    Resign,
    SetUp,
    Take,
    Throw,
)
from gammonry.rules.match import Ending

GRADES = {"": "", "?!": "inaccuracy", "?": "mistake", "??": "blunder"}


@dataclass(frozen=True, slots=True)
class Moment:
    seq: int
    player: Player
    state: MatchState
    """Before the choice."""
    text: str
    play: Play | None = None
    decision: Decision | None = None
    luck: Luck | None = None
    """Of the roll that is played."""
    comment: str = ""
    stored: StoredAnalysis | None = None
    is_roll: bool = False
    """The player rolled where they could have doubled."""
    is_open: bool = False
    """The file ends before the choice is made."""

    @property
    def mark(self) -> str:
        return self.decision.judgement.mark if self.decision and self.decision.loss else ""

    @property
    def grade(self) -> str:
        return GRADES[self.mark]

    @property
    def loss(self) -> str:
        return f"{-self.decision.loss:.3f}" if self.decision and self.decision.loss else ""

    @property
    def attempt(self) -> str:
        """What the tutor stopped."""
        return str(self.decision.played) if self.decision and self.decision.retried else ""

    @property
    def arrows(self) -> Play | None:
        """The play that is judged, which is the first attempt if the tutor stopped one."""
        judged = self.decision and self.decision.played
        return judged if isinstance(judged, Play) else self.play

    @property
    def is_quiet(self) -> bool:
        """Nobody writes down a double that was rightly not made."""
        return self.is_roll and not (self.loss or self.comment or self.attempt)

    @property
    def finding(self) -> str:
        """The engine's word on the choice, as a phrase."""
        decision = self.decision
        if decision is None:
            return ""
        if not decision.is_choice:
            return "Played automatically" if len(decision.judgement.options) > 1 else "No choice"
        if not decision.loss:
            return "Best play" if self.state.roll else "Right"
        error = decision.judgement.cube_error
        words = [self.grade or "close", error.value if error else f"best is {decision.best}"]
        return ": ".join(words).capitalize()


@dataclass(frozen=True, slots=True)
class Game:
    number: int
    start: MatchState
    moments: list[Moment]
    result: str
    review: Review | None
    last: MatchState
    """After its last action."""


def games_of(
    transcript: Transcript,
    review: Review,
    stories: Sequence[Sequence[Event]] | None = None,
    *,
    with_open: bool = True,
) -> list[Game]:
    """Every game, reviewed or not, or those of `stories`.

    `with_open` adds the decision at which the record stops.
    """
    found = {each.event.seq: each for each in review.findings}
    stories, reviews, games = stories or transcript.stories(), review.games, []
    for story in stories:
        start, last = story[0].after, story[-1]
        moments = _moments(story, transcript, found)
        if with_open and story is stories[-1] and last.after.to_act is not None:
            moments.append(_open(last, transcript))
        result = "" if transcript.is_position else _result(last.after, transcript.players)
        games.append(Game(start.game, start, moments, result, reviews.get(start.game), last.after))
    return games


def _moments(
    story: Sequence[Event], transcript: Transcript, found: dict[int, Finding]
) -> list[Moment]:
    """A comment on an action that has no line goes to the next line, or else to the last."""
    moments: list[Moment] = []
    comments: list[str] = []
    luck = None
    for event in story:
        finding = found.get(event.seq, Finding(event))
        is_throw = isinstance(event.action, OpeningThrow | Throw)
        if comment := transcript.comments.get(event.seq):
            comments.append(comment)
        if text := _text(event):
            moment = Moment(
                event.seq,
                event.action.by,
                event.before,
                text,
                event.after.last_play if isinstance(event.action, Move) else None,
                finding.decision,
                luck if isinstance(event.action, Move | IllegalMove) else None,
                "\n\n".join(comments),
                transcript.analysis.get(event.seq),
                is_roll=is_throw,
            )
            moments.append(moment)
            comments.clear()
        if is_throw:
            luck = finding.luck
        elif isinstance(event.action, Move | IllegalMove):
            luck = None
    if comments and moments:
        joined = "\n\n".join([moments[-1].comment, *comments]).strip()
        moments[-1] = replace(moments[-1], comment=joined)
    return moments


def _text(event: Event) -> str:
    """Empty for an action that has no line of its own."""
    before, after = event.before, event.after
    match event.action:
        case Throw():
            return "No double" if before.may_double else ""
        case Move():
            return str(after.last_play) or "Cannot move"
        case IllegalMove(_, _, steps):
            written = Play(Step(start, end) for start, end in steps)
            return f"{written} (illegal)".strip() if before.roll else "Turn not recorded"
        case Double():
            return f"Doubles to {2 * before.cube.value}"
        case Take():
            return "Takes"
        case Drop():
            return "Passes"
        case Beaver(_, raccoon):
            return f"Beavers{', raccooned' if raccoon else ''} to {after.cube.value}"
        case Resign(_, result):
            return f"Resigns a {result}"
        case Decline():
            return "Declines"
    return ""


def _open(last: Event, transcript: Transcript) -> Moment:
    state = last.after
    assert state.to_act is not None
    text = "To play" if state.roll else "Take or pass?" if state.doubled else "On roll"
    stored = transcript.analysis.get(last.seq)
    if not isinstance(last.action, SetUp | OpeningThrow | Throw | Double):
        stored = None
    comment = transcript.comments.get(last.seq, "") if isinstance(last.action, SetUp) else ""
    return Moment(
        last.seq + 1,
        state.to_act,
        state,
        text,
        comment=comment,
        stored=stored,
        is_open=True,
    )


def _result(state: MatchState, players: tuple[str, str]) -> str:
    end = state.end
    if end is None:
        return "Unfinished"
    how = {
        Ending.BORNE_OFF: f" with a {end.result}" if end.points > state.cube.value else "",
        Ending.DROPPED: " as the double is passed",
        Ending.RESIGNED: " by resignation",
        Ending.FORFEITED: " by forfeit",
    }
    points = "1 point" if end.points == 1 else f"{end.points} points"
    name = players[end.winner]
    return (
        f"{shown_name(name)} {'win' if name is DefaultName.YOU else 'wins'} {points}{how[end.how]}"
    )
