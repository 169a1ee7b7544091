"""Dice that can be checked, from the commitment to `gammonry verify`."""

import hashlib
import json
from collections import Counter
from itertools import islice

import pytest

from gammonry.live.dice import committed_dice
from gammonry.live.dice_record import ExportedRecord, FailedCheckError, check
from tests.support.client import Client
from tests.support.command import gammonry
from tests.support.matches import run_sql
from tests.support.server import Server

SEED, OTHER = "ab" * 32, "cd" * 32


@pytest.fixture(scope="module")
def honest(tmp_path_factory, server):
    with Server(tmp_path_factory.mktemp("honest")) as honest:
        yield honest.wait_for_engine()


def record_of(server, match_id):
    return server.request("GET", f"/api/matches/{match_id}/dice").raise_for_status().json()


def add_seed(server, match_id, seed):
    path = f"/api/matches/{match_id}/dice/seed"
    return server.request("PUT", path, json={"seed": seed}).status_code


def play_turns(client, count):
    for _ in range(count):
        client.play_until("play")
        client.act(**client.next_action())


@pytest.fixture(scope="module")
def exported(honest):
    """A session with undos, checked on the way for the secret."""
    match_id = honest.new_match(length=0, cube=False, level="beginner")
    kept = {"commitment": record_of(honest, match_id)["commitment"], "seed": SEED}
    assert [add_seed(honest, match_id, seed) for seed in (SEED, SEED, OTHER)] == [204, 204, 409]
    with Client(honest, match_id) as client:
        play_turns(client, 3)
        client.act("undo")
        client.act("undo")
        play_turns(client, 1)
        client.act("undo")
        play_turns(client, 3)
        client.act("resign", result="backgammon")
        play_turns(client, 1)
        early = [record_of(honest, match_id), client.events, client.state]
        early.append(honest.request("GET", f"/matches/{match_id}").text)
        client.act("forfeit")
        assert client.state["given_up"] == "near"
    record = record_of(honest, match_id)
    assert record["secret"] not in json.dumps(early)
    return record | {"kept": kept}


def checked(exported):
    record = ExportedRecord.model_validate(exported)
    return check(record, record.kept)


def test_every_throw_follows_from_the_seeds_and_replays_draw_none(exported):
    kinds = Counter(throw["kind"] for throw in exported["throws"])
    found = checked(exported)
    assert (found.fresh, found.replayed) == (kinds["opening"] + kinds["roll"], kinds["replayed"])
    assert (kinds["opening"], kinds["undo"], found.replayed) == (2, 3, 6)
    assert hashlib.sha256(bytes.fromhex(exported["secret"])).hexdigest() == exported["commitment"]


def test_any_changed_throw_is_caught(exported):
    throws = exported["throws"]
    for index, throw in enumerate(throws):
        if "dice" in throw:
            changed = throw | {"dice": "65" if throw["dice"] != "65" else "21"}
            with pytest.raises(FailedCheckError, match="should have been"):
                checked(exported | {"throws": [*throws[:index], changed, *throws[index + 1 :]]})


def test_another_secret_or_a_missing_seed_is_caught(exported):
    agreeing = {"secret": OTHER, "commitment": hashlib.sha256(bytes.fromhex(OTHER)).hexdigest()}
    with pytest.raises(FailedCheckError, match="committed to"):
        checked(exported | agreeing)
    with pytest.raises(FailedCheckError, match="your seed"):
        checked(exported | {"seeds": {"white": None, "black": None}})


def test_the_command_checks_a_saved_record(exported, tmp_path):
    file = tmp_path / "dice.json"
    file.write_text(json.dumps(exported, indent=1), encoding="utf-16", newline="\r\n")
    done = gammonry("verify", str(file))
    assert (done.returncode, "neither choose" in done.stdout) == (0, True)
    done = gammonry("verify", str(file), "--commitment", OTHER)
    assert (done.returncode, "committed to" in done.stderr) == (1, True)
    file.write_text('{"commitment": 7}')
    done = gammonry("verify", str(file))
    assert (done.returncode, "is not a dice record" in done.stderr) == (1, True)


def test_no_seed_is_needed_and_none_is_taken_after_the_first_throw(honest):
    match_id = honest.new_match()
    with Client(honest, match_id) as client:
        client.act("roll")
    assert add_seed(honest, match_id, SEED) == 409
    assert record_of(honest, match_id)["seeds"] == {"white": None, "black": None}


def test_each_seat_adds_and_sees_its_own_seed(honest):
    match_id = honest.new_match(opponent="person")
    last = "match_number = (SELECT max(number) FROM matches)"
    for mine, seed in (1, OTHER), (0, SEED):
        run_sql(honest.home, f"UPDATE seats SET account = 5 * (player != {mine}) WHERE {last}")
        assert add_seed(honest, match_id, seed) == 204
        own = {"white": None, "black": None} | {("white", "black")[mine]: seed}
        assert record_of(honest, match_id)["seeds"] == own  # the other's is not shown yet


def test_dice_by_hand_and_test_dice_promise_nothing(honest, server):
    assert record_of(honest, honest.new_match(dice_by_hand=True)) is None
    assert record_of(server, server.new_match()) is None


def test_the_method_is_the_documented_one():
    """The example in docs/dice.md, whose bytes are OpenSSL's."""
    assert list(islice(committed_dice("00" * 32, SEED, "")(0), 4)) == [6, 2, 2, 4]


def test_no_face_is_favoured():
    # Were no byte rejected, 1 to 4 would come 43 times for each 42 of 5 and 6: 8 errors away here.
    faces = Counter(islice(committed_dice(OTHER, SEED, "")(0), 600_000))
    assert abs(faces[5] + faces[6] - 200_000) < 3 * 365
