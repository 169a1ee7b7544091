from dataclasses import replace

import pytest

from gammonry.rules import (
    BLACK,
    WHITE,
    IllegalActionError,
    MatchState,
    Result,
    Roll,
    Terms,
    advance,
    judged,
    replay,
)
from gammonry.rules.actions import (
    Accept,
    Double,
    Move,
    OpeningThrow,
    Origin,
    Resign,
    Take,
    Throw,
    Undo,
)
from gammonry.rules.events import extend_story

MATCH = Terms(5)
GAME = [
    OpeningThrow(WHITE, Roll(3, 1)),
    Move(WHITE, ((8, 5), (6, 5))),
    Throw(BLACK, Roll(4, 2)),
    Move(BLACK, ((8, 4), (6, 4))),
    Throw(WHITE, Roll(6, 1)),
    Move(WHITE, ((13, 7), (8, 7))),
    Throw(BLACK, Roll(5, 3)),
]
UNDO = Undo(WHITE)


def table(state):
    return state.position, state.turn, state.roll, state.cube


def test_each_undo_goes_back_one_play_to_its_dice_and_marks_practice():
    once, twice = replay(MATCH, [*GAME, UNDO]), replay(MATCH, [*GAME, UNDO, UNDO])
    assert table(once) == table(replay(MATCH, GAME[:5]))
    assert table(twice) == table(replay(MATCH, GAME[:1]))
    assert (replay(MATCH, GAME).practice, once.practice, twice.practice) == (False, True, True)
    assert (once.may_undo(WHITE), twice.may_undo(WHITE)) == (True, False)
    with pytest.raises(IllegalActionError, match="no play to undo"):
        advance(twice, UNDO)


def test_the_rolls_already_seen_must_come_again_and_then_fresh_ones():
    state = replay(MATCH, [*GAME, UNDO, UNDO, GAME[1]])
    with pytest.raises(IllegalActionError, match="replayed, not random"):
        advance(state, Throw(BLACK, Roll(4, 2)))
    with pytest.raises(IllegalActionError, match="42 must come again"):
        advance(state, Throw(BLACK, Roll(2, 1), Origin.REPLAYED))
    for action in GAME[2:]:
        is_throw = isinstance(action, Throw)
        state = advance(state, replace(action, origin=Origin.REPLAYED) if is_throw else action)
    assert (state.replay_due, state.next_origin) == (None, Origin.RANDOM)


def test_dice_entered_by_hand_are_entered_again():
    opening = OpeningThrow(WHITE, Roll(3, 1), Origin.BY_HAND)
    mistyped, meant = (Throw(BLACK, Roll(6, low), Origin.BY_HAND) for low in (1, 2))
    state = replay(Terms(dice_by_hand=True), [opening, GAME[1], mistyped, UNDO, GAME[1], meant])
    assert state.roll == Roll(6, 2)


def test_an_undo_takes_back_the_cube_actions_that_followed_the_play():
    state = replay(MATCH, [*GAME[:2], Double(BLACK), Take(WHITE), UNDO])
    assert table(state) == table(replay(MATCH, GAME[:1]))


def test_an_undo_passes_over_a_play_that_was_made_for_the_player():
    state = replay(MATCH, [*GAME[:5], replace(GAME[5], automatic=True), UNDO])
    assert state.roll == Roll(3, 1)


def test_a_result_stands_and_the_next_game_starts_clean():
    ended = replay(MATCH, [*GAME, UNDO, Resign(WHITE, Result.SINGLE), Accept(BLACK)])
    assert (ended.practice, ended.may_undo(WHITE)) == (True, False)
    with pytest.raises(IllegalActionError, match="its result stands"):
        advance(ended, UNDO)
    second = advance(ended, GAME[0])
    assert (second.practice, second.may_undo(WHITE), second.replay_due) == (False, False, None)


def test_the_story_leaves_out_what_was_undone():
    story, events = [], judged(MatchState(MATCH), [*GAME, UNDO, GAME[5], UNDO, UNDO, GAME[1]])
    extend_story(story, events[:9])
    assert [event.seq for event in story] == [1, 2, 3, 4, 5, 9]
    extend_story(story, events[9:])
    assert [event.seq for event in story] == [1, 12]
