import pytest

from gammonry.formats.transcripts.default_names import DefaultName
from gammonry.formats.transcripts.outcome import outcome_of
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import Terms
from gammonry.rules.actions import Forfeit


@pytest.mark.parametrize(
    ("players", "outcome"),
    [
        ((DefaultName.YOU, "Ben"), "You win the match: Ben gave up."),
        (("Computer", "You"), "Computer wins the match: you gave up."),  # as exported
        (("Ben", "You"), "Ben wins the match: You gave up."),  # a real name
    ],
)
def test_only_the_unnamed_person_is_addressed(players, outcome):
    assert outcome_of(Transcript(Terms(5), players, (Forfeit(1),))) == outcome
