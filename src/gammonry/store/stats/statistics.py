"""The statistics as players ask for them, worked out from the store's tallies."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from gammonry.engine.levels import Level
from gammonry.rules import BLACK, WHITE, Result, Roll
from gammonry.rules.fairness import Fairness, fairness
from gammonry.store.matches.records import names_of
from gammonry.store.stats.summaries import Games, Tallies, ThrowKind, Throws, Topic


@dataclass(slots=True)
class Record:
    """One player's completed games. Each win is of exactly one kind."""

    points: int = 0
    singles: int = 0
    gammons: int = 0
    backgammons: int = 0
    losses: int = 0

    @property
    def wins(self) -> int:
        return self.singles + self.gammons + self.backgammons

    @property
    def games(self) -> int:
        return self.wins + self.losses

    def add(self, games: Games, *, won: bool) -> None:
        if not won:
            self.losses += games.count
            return
        self.points += games.points
        if games.result is Result.SINGLE:
            self.singles += games.count
        elif games.result is Result.GAMMON:
            self.gammons += games.count
        else:
            self.backgammons += games.count


@dataclass(frozen=True, slots=True)
class GameStatistics:
    started: int
    completed: int
    practice: int
    """Completed games with help, or from a set-up position. They are in no record."""
    colours: tuple[Record, Record]
    you: Record
    computer: Record
    against: dict[Level, Record]
    """The person's record against each level."""
    people: dict[str, Record]
    """Those who gave a name for a game of two people, the busiest first."""
    since: datetime | None


@dataclass(frozen=True, slots=True)
class DiceStatistics:
    colours: tuple[Counter[Roll], Counter[Roll]]
    """Every throw. An opening throw is the starter's."""
    people: Counter[Roll]
    computer: Counter[Roll]
    """These two hold only what the verdict counts."""
    left_out: dict[ThrowKind, int]
    fairness: Fairness
    since: datetime | None

    @property
    def throws(self) -> int:
        return sum(rolls.total() for rolls in self.colours)


@dataclass(frozen=True, slots=True)
class Statistics:
    games: GameStatistics
    dice: DiceStatistics


def statistics(tallies: Tallies) -> Statistics:
    return Statistics(
        _games(tallies.games, tallies.since.get(Topic.GAMES)),
        _dice(tallies.throws, tallies.since.get(Topic.DICE)),
    )


def _games(tallied: list[Games], since: datetime | None) -> GameStatistics:
    completed = [games for games in tallied if games.winner is not None]
    colours, you, computer = (Record(), Record()), Record(), Record()
    against = {level: Record() for level in Level}
    people: defaultdict[str, Record] = defaultdict(Record)
    account_names = _account_names(completed)
    for games in (games for games in completed if not games.practice):
        for player in WHITE, BLACK:
            seat, opponent = games.seats[player], games.seats[1 - player]
            records = [colours[player]]
            if seat.level:
                records.append(computer)
            elif opponent.level:
                records += you, against[opponent.level]
            elif seat.account is not None:
                records.append(people[account_names[seat.account]])
            elif seat.name:
                records.append(people[names_of(games.seats)[player]])
            for record in records:
                record.add(games, won=games.winner == player)
    return GameStatistics(
        started=sum(games.count for games in tallied),
        completed=sum(games.count for games in completed),
        practice=sum(games.count for games in completed if games.practice),
        colours=colours,
        you=you,
        computer=computer,
        against=against,
        people=dict(sorted(people.items(), key=lambda item: (-item[1].games, item[0]))),
        since=since,
    )


def _account_names(tallied: list[Games]) -> dict[int, str]:
    """Tell apart guests with one name: the oldest account keeps it, the rest get numbers."""
    seats = [seat for games in tallied for seat in games.seats]
    given = {seat.account: seat.name for seat in seats if seat.account is not None}
    in_use, labels = {seat.name for seat in seats}, dict[int, str]()
    for account, name in sorted(given.items()):
        label, number = name, 1
        while label in labels.values() or (number > 1 and label in in_use):
            number += 1
            label = f"{name} ({number})"
        labels[account] = label
    return labels


def _dice(tallied: list[Throws], since: datetime | None) -> DiceStatistics:
    white, black = (_rolls(t for t in tallied if t.player == player) for player in (WHITE, BLACK))
    ordinary = [throws for throws in tallied if throws.kind is ThrowKind.ORDINARY]
    people = _rolls(throws for throws in ordinary if not throws.by_computer)
    computer = _rolls(throws for throws in ordinary if throws.by_computer)
    left_out: dict[ThrowKind, int] = {
        kind: _rolls(throws for throws in tallied if throws.kind is kind).total()
        for kind in ThrowKind
        if kind is not ThrowKind.ORDINARY
    }
    verdict = fairness([people, computer])
    return DiceStatistics((white, black), people, computer, left_out, verdict, since)


def _rolls(tallied: Iterable[Throws]) -> Counter[Roll]:
    return sum((throws.rolls for throws in tallied), Counter[Roll]())
