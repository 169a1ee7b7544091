"""Who won a match that was not played to its end, and why: in words, and in a file's comment."""

from dataclasses import replace

from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import BLACK, WHITE, MatchState, advance, replay
from gammonry.rules.actions import Forfeit, ForfeitCause

_CAUSES = {
    ForfeitCause.GIVEN_UP: "{} gave up",
    ForfeitCause.TIME: "{} ran out of time",
    ForfeitCause.ABSENCE: "{} stayed away",
    ForfeitCause.AWARD: "the director awarded it",
    ForfeitCause.WITHDRAWAL: "{} withdrew from the tournament",
    ForfeitCause.REMOVAL: "{} was removed from play",
}


def cause_text(cause: ForfeitCause, loser: str) -> str:
    return _CAUSES[cause].format("you" if loser == "You" else loser)


def forfeit_text(state: MatchState, players: tuple[str, str]) -> str:
    """Empty unless it was forfeited. To end a money session is not to lose it."""
    loser, terms = state.forfeited_by, state.terms
    if loser is None or not (terms.length or terms.single_game):
        return ""
    winner = players[1 - loser]
    verb, prize = "win" if winner == "You" else "wins", "match" if terms.length else "game"
    return f"{winner} {verb} the {prize}: {cause_text(state.forfeit_cause, players[loser])}."


def outcome_of(transcript: Transcript, players: tuple[str, str] | None = None) -> str:
    """`forfeit_text` for a whole record, by default under its own names."""
    if not any(isinstance(action, Forfeit) for action in transcript.actions[-1:]):
        return ""
    return forfeit_text(replay(transcript.terms, transcript.actions), players or transcript.players)


def match_comment(transcript: Transcript, players: tuple[str, str] | None = None) -> str:
    """What a file says of the whole match, with a forfeit as its last line."""
    return "\n".join(filter(None, (transcript.comments.get(0), outcome_of(transcript, players))))


def with_forfeit(transcript: Transcript) -> Transcript:
    """Read back the forfeit that `match_comment` wrote."""
    rest, _, line = transcript.comments.get(0, "").rpartition("\n")
    if " the match: " not in line:
        return transcript
    state = replay(transcript.terms, transcript.actions)
    forfeits = (Forfeit(by, cause) for by in (WHITE, BLACK) for cause in ForfeitCause)
    for forfeit in forfeits if state.winner is None else ():
        if forfeit_text(advance(state, forfeit), transcript.players) == line:
            comments = {seq: text for seq, text in {**transcript.comments, 0: rest}.items() if text}
            return replace(transcript, actions=(*transcript.actions, forfeit), comments=comments)
    return transcript
