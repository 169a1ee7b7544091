from gammonry import parse_match
from gammonry.formats.transcripts.file_warnings import warnings_from_json, warnings_to_json
from tests.support.match_files import SHORT_MATCH


def test_stored_warnings_keep_their_facts_apart_from_their_words():
    match = parse_match(SHORT_MATCH.replace("13/7 13/9", "13/2").replace("Wins ", "Wins 9"))
    stored = warnings_from_json(warnings_to_json(match.file_warnings))
    assert tuple(map(str, stored)) == match.warnings
    assert stored[0].cause.num > 90
    assert {"roll": "64", "play": "13/2"} in [each.cause.fields for each in stored]


def test_a_warning_that_was_stored_as_text_is_shown_as_it_is():
    assert [str(each) for each in warnings_from_json('["Game 1: 100% odd"]')] == [
        "Game 1: 100% odd"
    ]
