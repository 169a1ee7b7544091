"""Actions that the referee has allowed, and which of them still stand after an undo."""

from collections.abc import Iterable
from typing import NamedTuple

from gammonry.rules.actions import Action, RetractThrow, Undo
from gammonry.rules.match import MatchState
from gammonry.rules.referee import advance
from gammonry.rules.terms import Terms


class Event(NamedTuple):
    """An action with its number in the match, and the match on either side of it."""

    seq: int
    action: Action
    before: MatchState
    after: MatchState


def judged(state: MatchState, actions: Iterable[Action], after: int = 0) -> list[Event]:
    """The actions as events, numbered from `after + 1`. Raises as `advance` does."""
    events = []
    for seq, action in enumerate(actions, after + 1):
        events.append(Event(seq, action, state, advance(state, action)))
        state = events[-1].after
    return events


def story_of(terms: Terms, actions: Iterable[Action]) -> list[Event]:
    """The actions that were not undone, each with the match before and after it."""
    story: list[Event] = []
    extend_story(story, judged(MatchState(terms), actions))
    return story


def extend_story(story: list[Event], events: Iterable[Event]) -> None:
    """Add events to those that stand. An undo or a retraction removes what it takes back."""
    for event in events:
        if restored := _restored_by(event):
            while story.pop().before is not restored:
                pass
        else:
            story.append(event)


def _restored_by(event: Event) -> MatchState | None:
    if isinstance(event.action, Undo):
        return event.before.before_play[event.action.by]
    if isinstance(event.action, RetractThrow) and event.before.entered:
        return event.before.entered[0]
    return None
