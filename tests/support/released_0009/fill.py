"""Writes the files beside it. They are what users have, so they are never written again.

It runs only in a checkout of the release, commit a22e43f: `PYTHONPATH=src:. python fill.py`.
"""

import gzip
import os
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

from gammonry.store.duels import Clock
from gammonry.store.summaries import Topic

from gammonry.club import secretary, tournaments
from gammonry.live import two_people
from gammonry.rules import Money, Terms
from gammonry.rules.actions import Forfeit
from gammonry.store import Store, company, duels, library, practice, seeds, uptime
from gammonry.store.club.results import Conditions
from gammonry.store.club.tournaments import Kind
from tests.support.belongings import RACE
from tests.support.club import Club
from tests.support.command import gammonry
from tests.support.competing import win_games
from tests.support.friends import follow, link_of
from tests.support.match_files import SHORT_MATCH
from tests.support.matches import SEATS, game_won_by
from tests.support.postgres import Postgres, find_programs
from tests.support.reviews import play_here, short_game, short_match, turns

HERE = Path(__file__).parent


def send(person, path, method="POST", **body):
    answer = person.request(method, path, json=body).raise_for_status()
    return answer.content and answer.json()


def play(store, founder):
    five = Terms(5)
    play_here(store, five, short_game(five), SEATS)
    helped = play_here(store, five, turns(five, 0, "31: 8/5 6/5"), SEATS)
    practice.mark_practice(store, helped, 1, practice.Aid.TUTOR)
    practice.keep_attempt(store, helped, 2, 0, short_game(five)[1])
    store.reset(Topic("dice"))
    cubeless = Terms(1, cube=False)
    play_here(store, cubeless, game_won_by(1), two_people("Zoë", "Ørjan"))
    money = Terms(0, money=Money(jacoby=True, beavers=True))
    play_here(store, money, short_game(money), SEATS)
    play_here(store, five, [*short_game(five), Forfeit(0)], SEATS)
    send(founder, "/api/settings", "PATCH", theme="dark")


def import_matches(store, founder, member):
    founder.post("/api/imports", content=SHORT_MATCH).raise_for_status()
    undated = short_match(2, 7, format="sgf", comments={0: "A friendly", 2: "Too loose"})
    library.add(store, replace(undated, players=("Éloïse", "ДМИТРИЙ")), source="undated.sgf")
    dated = short_match(1, 9, format="mat", date=date(2023, 5, 6), site="Home")
    library.add(store, dated, member.number, "member.mat")
    send(founder, "/api/names", "PUT", names=["Éloïse", "north"])
    send(founder, "/api/searches", name="Blunders", query="min-loss=80")


def compete(club, store, founder, member, other):
    def challenge(**terms):
        made = send(founder, "/api/club/challenges", opponent=member.name, length=1, **terms)
        return send(member, f"/api/club/challenges/{made['id']}/match")

    def begun(**terms):
        challenge(clock="none", **terms)
        return duels.in_progress(store, 1, member.number)[0].id

    win_games(store, rated := begun(rated=True), member.number)
    company.say(store, store.match(rated), 0, "Good luck")
    win_games(store, begun(rated=False), founder.number)
    for name, kind in ("Winter cup", Kind.KNOCKOUT), ("Spring cup", Kind.KNOCKOUT):
        number = tournaments.create(store, founder.number, name, kind, Conditions(3, None, True))
        for player in member, other:
            tournaments.join(store, number, player.number)
        send(founder, f"/api/club/tournaments/{number}/start")
        [[final]] = founder.get(f"/api/club/tournaments/{number}").json()["rounds"]
        if name == "Winter cup":  # The other player never came.
            award = {"match": final["match_id"], "winner": other.number}
            send(founder, f"/api/club/tournaments/{number}/awards", **award)
        else:
            win_games(store, final["match_id"], member.number)
    tournaments.create(store, founder.number, "Open", Kind.KNOCKOUT, Conditions(5, Clock(), False))
    send(other, "/api/club/challenges", opponent="", length=5)
    friendly = follow(guest := club.stranger(), link_of(founder), "Guest")
    send(guest, f"/api/matches/{friendly}/personal-link")
    seeds.add_seed(store, store.match(friendly), 0, "ab" * 32)
    link_of(member)
    club.invitation()
    send(founder, "/api/admin/sign-up", "PUT", open=False)
    secretary.catch_up(store)
    return store.match(friendly)


def study(founder, member):
    for person in founder, member:
        position = {"id": RACE, "collection": "Races", "tags": "cube last-roll"}
        send(person, "/api/study/positions", **position, note=f"A note of {person.name}")
        post = send(person, "/api/feed", id=RACE, question=f"A post of {person.name}")["id"]
        send(founder, f"/api/feed/{post}/answer", answer="double")
        send(founder, f"/api/feed/{post}/comments", text="Close")
    send(founder, "/api/feed/daily")
    turn = send(founder, "/api/study/cards/next")
    asked = turn["question"]["id"]
    answer = "double" if ":00:" in asked else "8/5 6/5"
    send(founder, f"/api/study/cards/{turn['card']}/answer", id=asked, answer=answer)


def await_reviews(store, founder):
    founder.get("/review").raise_for_status()
    waiting = "SELECT count(*) FROM reviews WHERE second_pass < games"
    while True:
        time.sleep(5)
        with store.transaction() as connection:
            if not connection.exec_driver_sql(waiting).scalar():
                return


def save(name, text):
    (HERE / name).write_bytes(gzip.compress(text.encode(), mtime=0))


def main(home):
    os.environ["GAMMONRY_HOME"] = str(home)
    with Club(home, seed=1) as club, closing(Store.open(home)) as store:
        club.wait_for_engine()
        founder, member, other = club.administrator, club.member("Ånna"), club.member("Third")
        play(store, founder)
        import_matches(store, founder, member)
        friendly = compete(club, store, founder, member, other)
        await_reviews(store, founder)
        study(founder, member)
        club.kill()
        uptime.beat(store, "last", 60)
        company.report(store, "last", {friendly.number: company.Present(1, 0, 0)})
    backup = HERE / "store.backup"
    assert gammonry("backup", backup).returncode == 0
    with closing(sqlite3.connect(home / "gammonry.sqlite3")) as database:
        save("sqlite.sql.gz", "\n".join(database.iterdump()))
    with Postgres() as postgres:
        url = postgres.new_database()
        assert gammonry("restore", backup, "--database", url).returncode == 0
        dump = [find_programs() / "pg_dump", "--inserts", "--no-owner", url]
        lines = subprocess.check_output(dump, text=True).split("\n")
    # These lines are for psql, or would hide the tables from the rest of the session.
    for_psql = "\\restrict", "\\unrestrict", "SELECT pg_catalog.set_config"
    save("postgresql.sql.gz", "\n".join(line for line in lines if not line.startswith(for_psql)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
