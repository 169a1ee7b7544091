"""A count of what a side would do rests on the best of all its plays, and on no shortlist."""

import pytest

from gammonry import Engine, parse_id
from gammonry.analysis.why import explain
from gammonry.analysis.why.cube_causes import _threat
from gammonry.analysis.why.searcher import turned
from gammonry.rules import BAR, ROLLS
from tests.support.why import at


class WorstShortlist(Engine):
    """Inside its search, every roll gets the worst play."""

    def best_plays(self, situation, **how):
        found = super().best_plays(situation, **how)
        for roll, result in found.items():
            if plays := self.plays(situation, roll, ply=0):
                found[roll] = result._replace(position=plays[-1].position)
        return found


ENGINE, MISLED = Engine(threads=1), WorstShortlist(threads=1)
SHOT = at("24:1 13:3 8:3 6:4 5:2 4:2", "24:2 14:1 13:4 8:3 6:5")


def best(situation, roll, ply=0):
    plays = ENGINE.plays(situation, roll, ply=ply)
    return turned(situation, plays.best.position if plays else None)


def test_hits_next_turn_follow_the_best_reply_and_the_best_play():
    situation = parse_id("XGID=----BCCCB----A---a-bcdcb-A:2:-1:1:11:3:4:0:7:10")
    pair = explain(MISLED, situation, "bar/24 13/12 5/3", best="bar/24 8/6 4/3").pair
    replies = {roll: best(pair.better.after, roll) for roll in ROLLS}
    assert pair.better.next_hits == {
        (first, second)
        for first, then in replies.items()
        for second in ROLLS
        if best(then, second).position.mover[BAR]
    }
    # The opponent needs only a plain win, and has no cause to leave a shot.
    assert sum(first.ways * second.ways for first, second in pair.better.next_hits) < 0.05 * 1296


def test_a_market_is_lost_only_after_the_best_reply():
    market = explain(MISLED, SHOT, "double").market
    lost = [(first, each) for first in market for each in first.sequences if each.loses_market]
    assert lost
    for first, each in lost:
        assert each.then.position == best(best(SHOT, first.roll, 1), each.roll).position


@pytest.mark.parametrize("engine", [ENGINE, MISLED], ids=["as it is", "misled"])
def test_the_rolls_that_threaten_to_hit_are_those_whose_best_play_does(engine):
    situation = at("24:1 13:2 8:2 6:4 5:2 4:2 3:2", "13:3 7:1 6:5 3:2 2:4")
    hits = sum(roll.ways for roll in ROLLS if best(situation, roll, 1).position.mover[BAR])
    threats = _threat(explain(engine, situation, "no double", best="double").question)
    assert [each.fact.fields["num"] for each in threats] == [hits]
