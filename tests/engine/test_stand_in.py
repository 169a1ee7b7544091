from statistics import mean

import pytest

from gammonry import Money, Position, Roll, Score
from gammonry.engine.stand_in import StandIn
from gammonry.engine.weights import read_weights
from gammonry.rules.variant import NACKGAMMON

SPLIT = Position.parse("24:2 13:5 8:3 6:5", "24:1 18:1 13:4 9:1 8:3 6:5")


@pytest.mark.parametrize("score", [Money(), Score((1, 1)), Score((2, 2))], ids=repr)
@pytest.mark.parametrize("position", [Position.opening(), NACKGAMMON.start, SPLIT])
def test_the_stand_in_judges_as_the_bare_network_does(engine, position, score):
    stand_in = StandIn(read_weights())
    for roll in Roll(6, 4), Roll(2, 1), Roll(3, 3):
        compiled = engine.plays(position, roll, cube=None, score=score, ply=0)
        equities = {each.position: each.equity for each in compiled}
        plain = stand_in.plays(position, roll, score)
        errors = [abs(each.equity - equities.pop(each.position)) for each in plain]
        assert not equities
        assert mean(errors) < 0.01  # The kernels round the weights and the activations to bytes.
        assert plain.best.equity == max(each.equity for each in plain)
