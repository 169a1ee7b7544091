from gammonry import Cube, CubeOwner, Position, Roll, Score, Situation
from gammonry.terminal.board import board
from gammonry.terminal.grid import without_boxes


def test_the_board_shows_stacks_the_bar_the_cube_and_the_score():
    position = Position.parse("bar:1 13:2 6:9 1:1", "bar:7 23:1 6:5 1:2")
    situation = Situation(
        position, Roll.of("52"), cube=Cube(4, CubeOwner.OPPONENT), score=Score((1, 6))
    )
    assert without_boxes(board(situation)).plain.splitlines() == [
        " 13 14 15 16 17 18      19 20 21 22 23 24",
        "+------------------+---+------------------+",
        "| X                |   | O              O |  O: 230 pips, 6-away",
        "| X                |   | O              O |  Cube: 4, owned",
        "|                  |   | O                |",
        "|                  |   | O                |",
        "|                  | X1| O                |",
        "|                  |bar|     [5] [2]      |  6-point match, post-Crawford",
        "|                  | O7| 9                |",
        "|                  |   | X                |",
        "|                  |   | X                |",
        "|                  |   | X                |",
        "|                  |   | X           O  X |  X: 106 pips, 2 off, 1-away",
        "+------------------+---+------------------+",
        " 12 11 10  9  8  7       6  5  4  3  2  1",
    ]
