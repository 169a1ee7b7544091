from collections import Counter
from contextlib import closing

import pytest

from gammonry.engine.levels import Level
from gammonry.live import against_computer, two_people
from gammonry.rules import (
    BLACK,
    CLASSIC,
    ROLLS,
    WHITE,
    MatchState,
    Money,
    Result,
    Roll,
    Terms,
    judged,
)
from gammonry.rules.actions import (
    Accept,
    Double,
    Drop,
    Forfeit,
    Move,
    OpeningThrow,
    Origin,
    Resign,
    RetractThrow,
    Take,
    Throw,
    Undo,
)
from gammonry.store import DamagedMatchError, Store, Topic
from gammonry.store.matches.queries import create_match, load_actions, played_match_ids
from gammonry.store.matches.records import Seat, SeatKind
from gammonry.store.matches.writing import MatchChange, append_actions
from gammonry.store.stats.statistics import Record, statistics
from gammonry.store.stats.summaries import (
    Tallies,
    ThrowKind,
    Throws,
    load_tallies,
    rebuild_summaries,
    reset_statistics,
)
from gammonry.study import stats_report
from tests.support.matches import SEATS, game_won_by, random_actions, run_sql

MONEY = Terms()
OPENED = [OpeningThrow(WHITE, Roll(3, 1)), Move(WHITE, ((8, 5), (6, 5)))]
WITH_AN_UNDO = [
    *OPENED,
    Throw(BLACK, Roll(6, 6)),
    Undo(WHITE),
    OPENED[1],
    Throw(BLACK, Roll(6, 6), Origin.REPLAYED),
    *game_won_by(WHITE)[1:],
]


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        yield store


def play(store, actions, terms=MONEY, seats=SEATS):
    """One action at a time, as in play. A topic among them is reset at that moment."""
    match = store.run(create_match, terms, seats)
    events = iter(judged(MatchState(terms), (a for a in actions if not isinstance(a, Topic))))
    for action in actions:
        if isinstance(action, Topic):
            store.run(reset_statistics, action)
        else:
            store.run(append_actions, MatchChange(match, [next(events)]))
    return match


def figures(store):
    return statistics(store.run(load_tallies))


def test_results_by_colour_by_level_and_by_name(store):
    doubled_gammon = [
        *OPENED,
        Double(BLACK),
        Take(WHITE),
        Resign(BLACK, Result.GAMMON),
        Accept(WHITE),
    ]
    dropped = [*OPENED, Double(BLACK), Drop(WHITE)]
    play(store, [*doubled_gammon, *dropped, *OPENED])
    play(store, game_won_by(BLACK, Result.BACKGAMMON), seats=against_computer(Level.HARD, BLACK))
    play(store, game_won_by(BLACK), seats=two_people(black="Zoë"))
    store.run(create_match, MONEY, SEATS)
    games = figures(store).games
    assert (games.started, games.completed) == (5, 4)
    assert games.colours == (
        Record(points=4, gammons=1, losses=3),
        Record(points=5, singles=2, backgammons=1, losses=1),
    )
    assert games.you == Record(points=7, gammons=1, backgammons=1, losses=1)
    assert games.computer == Record(points=1, singles=1, losses=2)
    assert [record.games for record in games.against.values()] == [0, 0, 1, 2, 0]
    assert games.people == {"Zoë": Record(points=1, singles=1)}
    assert stats_report.record_cells(games.you) == ["7", "0", "1", "1", "1", "66.7%"]


def test_accounts_with_one_name_have_a_row_each(store):
    for account, name, winner in (2, "Ben", BLACK), (1, "Ben", WHITE), (3, "Black", BLACK):
        seats = Seat(SeatKind.PERSON, "Anna", account=0), Seat(SeatKind.PERSON, name, None, account)
        play(store, game_won_by(winner), seats=seats)
    won = Record(points=1, singles=1)
    assert figures(store).games.people == {
        "Anna": Record(points=1, singles=1, losses=2),
        "Ben": Record(losses=1),
        "Ben (2)": won,
        "Black": won,
    }


def test_a_gammon_cut_down_by_the_jacoby_rule_is_a_single(store):
    play(store, game_won_by(WHITE, Result.GAMMON), Terms(money=Money(jacoby=True)))
    assert figures(store).games.you == Record(points=1, singles=1)


def test_a_practice_game_is_completed_but_in_no_record(store):
    play(store, [*WITH_AN_UNDO, *game_won_by(BLACK)])
    games = figures(store).games
    assert (games.completed, games.practice, games.you) == (2, 1, Record(losses=1))


def test_every_throw_is_listed_and_the_verdict_counts_only_ordinary_ones(store):
    play(store, WITH_AN_UNDO)
    play(store, [OpeningThrow(BLACK, Roll(2, 1), Origin.BY_HAND)], Terms(dice_by_hand=True))
    play(store, [OpeningThrow(BLACK, Roll(4, 4))], CLASSIC, two_people())
    dice = figures(store).dice
    assert dice.colours == ({Roll(3, 1): 1}, {Roll(6, 6): 2, Roll(2, 1): 1, Roll(4, 4): 1})
    assert (dice.people, dice.computer) == ({Roll(4, 4): 1}, {Roll(6, 6): 1})
    assert dice.fairness.throws == 2
    assert stats_report.roll_cells(dice, Roll(6, 6), percent=True) == ["0.0%", "50.0%", "2.8%"]
    assert stats_report.left_out_note(dice) == (
        "The verdict leaves out 1 opening throw, 1 throw entered by hand "
        "and 1 roll replayed after an undo."
    )


@pytest.mark.parametrize(
    ("doubles", "others", "headline"),
    [
        (4, 8, "Too few throws to judge"),
        (5, 10, "No sign of unfair dice so far"),
        (200, 400, "The dice look fair"),
        (260, 400, "These dice are unusually uneven"),
    ],
)
def test_the_verdict_in_words(doubles, others, headline):
    rolls = Counter({roll: doubles if roll.is_double else others for roll in ROLLS})
    dice = statistics(
        Tallies(
            [], [Throws(WHITE, True, ThrowKind.ORDINARY, rolls)], {topic: [] for topic in Topic}, {}
        )
    ).dice
    assert stats_report.verdict(dice).headline == headline


@pytest.mark.parametrize(("topic", "games", "throws"), [(Topic.GAMES, 0, 3), (Topic.DICE, 2, 1)])
def test_a_reset_in_mid_game_touches_one_topic_and_no_match(store, topic, games, throws):
    rest = [Throw(BLACK, Roll(6, 6)), *game_won_by(WHITE)[1:]]
    match = play(store, [*game_won_by(BLACK), *OPENED, topic, *rest])
    after = figures(store)
    assert (after.games.started, after.games.completed, after.dice.throws) == (games, games, throws)
    assert list(store.run(load_tallies).since) == [topic]
    assert len(store.run(load_actions, match)) == 8


def test_a_game_begun_before_a_reset_stays_out_when_it_is_given_up(store):
    match = play(store, [*OPENED, Topic.GAMES, Forfeit(WHITE)])
    assert (figures(store).games.started, figures(store).games.you) == (0, Record())
    store.run(rebuild_summaries, match.id)
    assert figures(store).games.started == 0


def test_dice_that_were_entered_wrongly_are_not_counted(store):
    def entered(kind, by, roll):
        return kind(by, Roll.of(roll), Origin.BY_HAND)

    wrong_start = [entered(OpeningThrow, BLACK, "65"), RetractThrow(WHITE)]
    opened = [entered(OpeningThrow, WHITE, "31"), OPENED[1]]
    wrong_roll = [entered(Throw, BLACK, "66"), RetractThrow(WHITE), entered(Throw, BLACK, "21")]
    by_hand = Terms(dice_by_hand=True)
    matches = [play(store, each, by_hand) for each in (wrong_start, opened + wrong_roll)]
    live = figures(store)
    assert live.games.started == 1
    assert live.dice.colours == (Counter([Roll(3, 1)]), Counter([Roll(2, 1)]))
    for match in matches:
        store.run(rebuild_summaries, match.id)
    assert figures(store) == live


def test_two_players_with_one_name_keep_a_record_each(store):
    play(store, game_won_by(WHITE), seats=two_people("Sam", "Sam"))
    assert figures(store).games.people == {
        "Sam (White)": Record(points=1, singles=1),
        "Sam (Black)": Record(losses=1),
    }


def test_summaries_rebuilt_from_the_actions_are_those_written_in_play(store, tmp_path):
    whole = random_actions(MONEY, lambda state: state.end, seed=4)
    play(store, [*whole[:20], Topic.DICE, *whole[20:], *WITH_AN_UNDO, Topic.GAMES, *OPENED])
    play(store, game_won_by(BLACK, Result.GAMMON), Terms(1), two_people("A", "B"))
    store.run(create_match, MONEY, SEATS)

    def summaries():
        return [sorted(run_sql(tmp_path, f"SELECT * FROM {name}")) for name in ("games", "throws")]

    written = summaries()
    assert len(written[0]) == 4
    run_sql(tmp_path, "DELETE FROM games")
    run_sql(tmp_path, "UPDATE throws SET rolls = '66 '")
    for match_id in store.run(played_match_ids):
        store.run(rebuild_summaries, match_id)
    assert summaries() == written


def test_a_damaged_match_keeps_its_summaries_through_a_rebuild(store, tmp_path):
    match = play(store, game_won_by(WHITE))
    run_sql(tmp_path, "UPDATE actions SET kind = 'take' WHERE seq = 3")
    with pytest.raises(DamagedMatchError):
        store.run(rebuild_summaries, match.id)
    assert figures(store).games.you.wins == 1
