"""What people read about plays, IDs and files is translated, and what goes into a file is not."""

import os
import pickle
import subprocess
import sys

import pytest

from gammonry import GammonryError, Position, parse_id, parse_match, write_mat
from gammonry.rules import Terms
from gammonry.rules.actions import Forfeit, ForfeitCause
from tests.support.match_files import SHORT_MATCH, played
from tests.support.matches import game_won_by
from tests.support.pseudo_locale import LANGUAGE, english_in

READER = f"""
import pickle, sys
from gammonry import write_mat
from gammonry.draw.plain_text import forum_text, in_words
from gammonry.formats.transcripts.outcome import outcome_of
from gammonry.text import speaking

errors, odd, forfeited, situation = pickle.load(sys.stdin.buffer)
with speaking({LANGUAGE!r}):
    shown = *map(str, errors), *odd.warnings, outcome_of(forfeited), in_words(situation)
    shown += tuple(forum_text(situation).replace("BAR", "").splitlines()[2:])
    pickle.dump((shown, write_mat(forfeited)), sys.stdout.buffer)
"""
XGID = "XGID=aa-B-GBA----dB---d-d-----A:1:-1:1:52:1:0:0:5:10"


def error_of(function, *arguments):
    with pytest.raises(GammonryError) as raised:
        function(*arguments)
    return raised.value


def test_errors_and_warnings_are_worded_for_their_reader_in_another_process(pseudo_locale):
    errors = [
        *(error_of(Position.opening().after, play, "31") for play in ("8/5", "7/4", "8/9", "?")),
        error_of(Position.parse, "1:16", ""),
        error_of(parse_id, XGID.replace(":52:", ":72:")),
        error_of(parse_match, SHORT_MATCH.replace("13/7", "13/77"), "1.mat"),
        error_of(parse_match, XGID.replace(":5:10", ":500:10")),
        error_of(parse_match, b"RGMH" + bytes(9000)),
    ]
    odd = parse_match(SHORT_MATCH.replace("13/7 13/9", "13/2"))
    forfeited = played(Terms(5), 1, 1, [game_won_by(0)[0], Forfeit(0, ForfeitCause.TIME)])
    asked = pickle.dumps((errors, odd, forfeited, parse_id(XGID)))
    answer = subprocess.check_output(
        [sys.executable, "-c", READER], input=asked, env=os.environ | pseudo_locale
    )
    shown, written = pickle.loads(answer)
    assert odd.warnings
    assert english_in("\n".join(shown), forfeited.players) == []
    assert written == write_mat(forfeited)
    assert "ran out of time" in written
