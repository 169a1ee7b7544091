"""Reviews that the first release left unfinished go on in the queue."""

import gzip
import io
import json
from contextlib import closing
from datetime import UTC, datetime, timedelta

from gammonry.analysis.bulk import engine_for
from gammonry.store import Store, data_folder
from gammonry.store.db.backup import restore_backup
from gammonry.store.matches.queries import find_match
from gammonry.store.review import scheduling
from gammonry.store.review.progress import review_progress
from tests.support.networks import work
from tests.support.released import BACKUP
from tests.support.reviews import claim

HELD = {"holder": "gone", "held_until": (datetime.now(UTC) + timedelta(hours=1)).isoformat()}
NEVER_DEEPENED = {"second_pass": 0, "stage": "deepening"}


def assert_they_go_on(store, match_ids):
    """With the release's own network nothing is to be redone, so only these have jobs."""
    matches = [store.run(find_match, each) for each in match_ids]
    store.run(scheduling.resume, store.run(review_progress, matches[0]).network)
    leases = iter(lambda: claim(store, *scheduling.REVIEW_KINDS), None)
    assert sorted(scheduling.match_id_of(each.job) for each in leases) == sorted(match_ids)
    for match in matches:
        store.run(scheduling.cancel, match.id)

    def are_done():
        return all((found := store.run(review_progress, m)).second == found.games for m in matches)

    work(store, engine_for(0, 1), are_done, plies=(0, 0))
    assert are_done()


def test_a_waiting_a_held_and_a_failed_review_go_on(released):
    reviewed = "SELECT number, id FROM matches JOIN reviews ON match_number = number WHERE imported"
    (waiting, _), (held, _), (failed, _) = chosen = sorted(released.run(reviewed))[:3]
    for table in "findings", "decisions", "performances", "blocks":
        released.run(f"DELETE FROM {table} WHERE match_number = :n", n=waiting)
    change = "UPDATE reviews SET second_pass = 0, {} WHERE match_number = :n".format
    released.run(change("first_pass = 0, stage = 'waiting'"), n=waiting)
    released.run(change("stage = 'deepening', holder = 'gone', held_until = '2100-01-01'"), n=held)
    released.run(change("stage = 'failed', failure = 'it broke'"), n=failed)
    with released.open() as store:
        assert_they_go_on(store, [match_id for _, match_id in chosen])


def test_an_unfinished_review_in_a_backup_goes_on(database):
    lines = [json.loads(line) for line in gzip.decompress(BACKUP.read_bytes()).splitlines()]
    starts = {line["table"]: index for index, line in enumerate(lines) if "table" in line}

    def row(table, count):
        return dict(zip(lines[starts[table]]["columns"], lines[starts[table] + count], strict=True))

    unfinished = row("reviews", 1) | NEVER_DEEPENED | HELD
    lines[starts["reviews"] + 1] = list(unfinished.values())
    backup = gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())
    restore_backup(data_folder(), io.BytesIO(backup))
    with closing(Store.open(data_folder())) as store:
        assert_they_go_on(store, [row("matches", unfinished["match_number"])["id"]])
