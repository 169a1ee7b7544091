"""A review in brief, as the text and shapes that the page and the exported file both show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from gammonry.analysis import Performance, Tally, band
from gammonry.formats.transcripts.default_names import shown_name, with_default_names
from gammonry.formats.transcripts.outcome import cause_text
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.jobs.scheduler import EngineStatus
from gammonry.rules import Terms
from gammonry.rules.actions import Forfeit, Player
from gammonry.store.review.progress import Progress, Stage
from gammonry.web.review.moves import Game

_MARKS = (
    ("?!", "Inaccuracies", "inaccuracy"),
    ("?", "Mistakes", "mistake"),
    ("??", "Blunders", "blunder"),
)


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    cells: list[str]
    """Player 0's, then player 1's."""
    notes: list[str]
    grade: str = ""
    meaning: str = ""


@dataclass(frozen=True, slots=True)
class Spot:
    """`x` and `y` are in per cent of the graph, from its top left."""

    seq: int
    x: float
    y: float
    grade: str
    text: str


@dataclass(frozen=True, slots=True)
class Graph:
    title: str
    spots: list[Spot]
    games: list[float]
    """Where each game after the first begins."""


@dataclass(frozen=True, slots=True)
class Status:
    text: str
    """Empty once there is nothing to tell."""
    share: float | None = None
    """From 0 to 1 while work goes on."""
    revision: int = 0
    """It rises whenever a verdict changes."""
    network: str | None = None
    """The fingerprint of the network that judged it all, if one did."""


def status(progress: Progress, engine: EngineStatus = EngineStatus.READY) -> Status:
    return Status(*_doing(progress, engine), progress.revision, progress.network)


def _doing(progress: Progress, engine: EngineStatus) -> tuple[str, float | None]:
    stage, games = progress.stage, progress.games
    if stage is Stage.FAILED:
        return f"The review failed: {progress.failure}", None
    if stage is Stage.NONE:
        return "No game has been finished, so there is nothing to review.", None
    if stage is Stage.DONE:
        return "", None
    redone = progress.redone or 0
    if stage is Stage.REDOING and not redone:
        return "Judged by an earlier network", 0.0
    share = (
        redone / games
        if stage is Stage.REDOING
        else (progress.first + progress.second) / (2 * games)
    )
    if engine is EngineStatus.FAILED:
        return "The review is waiting, since the engine failed.", share
    if engine is EngineStatus.WARMING_UP:
        return "The engine is warming up", share
    texts = {
        Stage.WAITING: f"Reviewing game {progress.first + 1} of {games}",
        Stage.DEEPENING: f"Looking deeper at game {progress.second + 1} of {games}",
        Stage.REDOING: f"Updating game {redone + 1} of {games}",
        Stage.REDOING_DEEP_ANALYSES: "Deeper looks await the new network",
    }
    return texts[stage], share


def names(players: tuple[str, str]) -> tuple[str, str]:
    """A file may leave a name out."""
    return with_default_names((players[0] or "Player 1", players[1] or "Player 2"))


def named(transcript: Transcript) -> Transcript:
    return replace(transcript, players=names(transcript.players))


def title(players: tuple[str, str], is_position: bool = False) -> str:
    return "Saved position" if is_position else " vs ".join(map(shown_name, names(players)))


def forfeit_note(forfeit: Forfeit, players: tuple[str, str]) -> str:
    return cause_text(forfeit.cause, names(players)[forfeit.by])


def kind_of(length: int, games: int) -> str:
    if length:
        return f"{length}-point match"
    return "Money session" if games > 1 else "Money game"


def facts(transcript: Transcript) -> list[str]:
    told = [
        "Position"
        if transcript.is_position
        else kind_of(transcript.terms.length, len(transcript.games))
        + f", capped at {transcript.terms.money.cap}" * transcript.terms.money.capped,
        transcript.event,
        transcript.site,
        day_text(transcript.date) if transcript.date else "",
    ]
    return [each for each in dict.fromkeys(told) if each]


def day_text(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def pr_text(pr: float | None) -> str:
    return "" if pr is None else f"{pr:.1f}"


def band_text(pr: float | None) -> str:
    return "" if pr is None else band(pr)


def rows(both: Sequence[Performance], terms: Terms) -> list[Row]:
    """There are none until something has been judged."""
    if not any(each.overall.decisions or each.luck or each.result for each in both):
        return []

    def rate(label: str, tally: Callable[[Performance], Tally]) -> Row:
        tallies = [tally(each) for each in both]
        return Row(
            label,
            [pr_text(each.pr) or "none" for each in tallies],
            [f"{each.decisions} decision{'s' * (each.decisions != 1)}" for each in tallies],
            meaning="Equity lost per decision, times 500. Lower is better.",
        )

    def worth(label: str, value: Callable[[Performance], float], meaning: str) -> Row:
        return Row(label, [_worth(value(each), terms) for each in both], [], "", meaning)

    unit = "chances of winning the match" if terms.length else "points"
    return [
        rate("Checker PR", lambda each: each.checker),
        rate("Cube PR", lambda each: each.cube),
        *(
            Row(f"{label} {mark}", [str(each.marks[mark]) for each in both], [], grade)
            for mark, label, grade in _MARKS
        ),
        worth("Result", lambda each: each.result, f"What the games gained or lost, in {unit}."),
        worth("Luck", lambda each: each.luck, f"What the player's own rolls gave, in {unit}."),
        worth("Luck-adjusted", lambda each: each.adjusted, "The result, with the luck taken out."),
    ]


def graph(transcript: Transcript, games: Sequence[Game], near: Player) -> Graph:
    """Every move has its place from the start, so that the curve grows as the review does."""
    lines = [(game, each) for game in games for each in game.moments if not each.is_quiet]
    step = 100 / max(len(lines) - 1, 1)
    spots, starts = [], []
    for index, (game, moment) in enumerate(lines):
        x = round(index * step, 2)
        if index and lines[index - 1][0] is not game:
            starts.append(round(x - step / 2, 2))
        if decision := moment.decision:
            chance = decision.chance_of(near)
            y = round(100 * (1 - chance), 2)
            spots.append(Spot(moment.seq, x, y, moment.grade, f"{chance:.1%}"))
    prize = "the match" if transcript.terms.length else "the game"
    return Graph(
        f"Chances of winning {prize}: {shown_name(transcript.players[near])}", spots, starts
    )


def _worth(value: float, terms: Terms) -> str:
    return f"{value:+z.1%}" if terms.length else f"{value:+z.2f}"
