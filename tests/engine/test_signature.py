import hashlib
import random

from gammonry import Position, Score

# Change this only with a change that is meant to alter how the engine plays, such as new weights.
SIGNATURE = "7f42fdad42ff"
CLEAR = 0.01  # floats differ in their last bits between machines, so close calls are left out


def test_the_engine_plays_as_it_did(engine):
    dice, position, decided = random.Random(1), Position.opening(), []
    for _ in range(300):
        score = Score((dice.randint(2, 7), dice.randint(2, 7)))
        cube = engine.cube(position, score=score, ply=2)
        if min(abs(cube.doubled - cube.no_double), abs(cube.double_take - 1)) > CLEAR:
            decided.append(cube.action.value)
        roll = dice.randint(1, 6), dice.randint(1, 6)
        choices = engine.plays(position, roll, score=score, ply=2)
        if len(choices) > 1 and choices[0].equity - choices[1].equity > CLEAR:
            decided.append(str(choices.best.play))
        # Of plays that are nearly equal, the game goes on with the first by name.
        near = [each for each in choices if choices[0].equity - each.equity <= CLEAR]
        position = (
            min(near, key=lambda each: str(each.play)).position if near else position.swapped()
        )
        position = Position.opening() if position.is_over else position
    assert len(decided) > 300
    assert hashlib.sha256("\n".join(decided).encode()).hexdigest()[:12] == SIGNATURE
