"""The statistics as the text that players read, so that every face words and rounds them alike."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from math import sqrt

from gammonry.rules import COLOURS, ROLLS, Roll
from gammonry.rules.fairness import FEWEST_THROWS, SUSPICIOUS, expected_share
from gammonry.store.stats.statistics import DiceStatistics, GameStatistics, Record
from gammonry.store.stats.summaries import ThrowKind

DOUBLES_FIRST = sorted(ROLLS, key=lambda roll: not roll.is_double)
RECORD_HEADINGS = "Points", "Singles", "Gammons", "Backgammons", "Losses", "Won"
HAND_HEADINGS = "Throws", "Doubles", "Usual range", "Pips a throw"

_NOTHING = "-"
_MANY_THROWS = 5000  # with fewer, doubles a tenth too common would nearly always go unnoticed
_LEFT_OUT = {
    ThrowKind.OPENING: ("opening throw", "opening throws"),
    ThrowKind.BY_HAND: ("throw entered by hand", "throws entered by hand"),
    ThrowKind.REPLAYED: ("roll replayed after an undo", "rolls replayed after an undo"),
}


@dataclass(frozen=True, slots=True)
class Verdict:
    headline: str
    reason: str


def record_tables(games: GameStatistics) -> dict[str, dict[str, Record]]:
    """Each table's title and its rows. One without games is left out."""
    levels = {level.value.capitalize(): record for level, record in games.against.items()}
    tables = {
        "You and the computer": {"You": games.you, "Computer": games.computer},
        "You against each level": levels,
        "Between people": games.people,
        "By colour": dict(zip(COLOURS, games.colours, strict=True)),
    }
    return {title: rows for title, rows in tables.items() if any(r.games for r in rows.values())}


def record_cells(record: Record) -> list[str]:
    counts = record.points, record.singles, record.gammons, record.backgammons, record.losses
    return [*(f"{count:,}" for count in counts), share(record.wins, record.games)]


def practice_note(games: GameStatistics) -> str:
    if not games.practice:
        return ""
    practice = counted(games.practice, "practice game", "practice games")
    return f"The results leave out {practice}, played with help or from a set-up position."


def roll_cells(dice: DiceStatistics, roll: Roll, *, percent: bool) -> list[str]:
    """White's, Black's and the expected share."""
    seen = (
        share(rolls[roll], rolls.total()) if percent else f"{rolls[roll]:,}"
        for rolls in dice.colours
    )
    return [*seen, f"{expected_share(roll):.1%}"]


def hand_rows(dice: DiceStatistics) -> dict[str, list[str]]:
    """What people suspect of a computer: more doubles and bigger numbers."""
    hands = {"People": dice.people, "Computer": dice.computer}
    return {name: _hand_cells(rolls) for name, rolls in hands.items() if rolls.total()}


HAND_NOTE = (
    "Fair dice give 8.17 pips a throw, and 16.7% doubles: in the usual range about 19 times in 20."
)


def verdict(dice: DiceStatistics) -> Verdict:
    throws, chance = dice.fairness.throws, dice.fairness.chance
    if chance is None:
        return Verdict(
            "Too few throws to judge",
            f"A test needs at least {FEWEST_THROWS}, and has {throws}. "
            "Until then even fair dice look streaky.",
        )
    often = "less than 0.1%" if chance < 0.001 else f"{chance:.1%}"
    reason = f"Over {throws:,} throws, fair dice are at least this uneven {often} of the time."
    if dice.fairness.is_suspicious:
        return Verdict(
            "These dice are unusually uneven",
            f"{reason} That can be luck: it is said of fair dice once in {1 / SUSPICIOUS:.0f} "
            "looks. If it stays so as more throws come, please report it.",
        )
    reason += f" Under {SUSPICIOUS:.0%} would be suspicious."
    if throws < _MANY_THROWS:
        return Verdict(
            "No sign of unfair dice so far", f"{reason} A small bias would need more to show."
        )
    return Verdict("The dice look fair", reason)


def left_out_note(dice: DiceStatistics) -> str:
    parts = [counted(n, *_LEFT_OUT[kind]) for kind, n in dice.left_out.items() if n]
    if not parts:
        return ""
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    return f"The verdict leaves out {listed}."


def since_note(since: datetime | None) -> str:
    if since is None:
        return ""
    local = since.astimezone()
    return f"Since the reset on {local.day} {local:%B %Y at %H:%M}"


def counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else _NOTHING


def _hand_cells(rolls: Counter[Roll]) -> list[str]:
    throws = rolls.total()
    doubles = sum(count for roll, count in rolls.items() if roll.is_double)
    pips = sum(sum(roll.dice) * count for roll, count in rolls.items())
    spread = 1.96 * sqrt(1 / 6 * 5 / 6 / throws)
    usual = f"{100 * (1 / 6 - spread):.1f}-{1 / 6 + spread:.1%}" if throws >= 30 else _NOTHING
    return [f"{throws:,}", share(doubles, throws), usual, f"{pips / throws:.2f}"]
