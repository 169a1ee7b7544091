"""A situation as plain text: a diagram to paste into a forum, and a description to read aloud."""

from gammonry.formats.ids.gnubg import gnubg_id
from gammonry.formats.ids.xg import xgid
from gammonry.rules import BAR, OFF, CubeOwner, Money, Position, Situation
from gammonry.rules.play import point_name
from gammonry.rules.steps import Side, facing

_COUNTABLE = 5  # a taller stack ends in its count


def forum_text(situation: Situation) -> str:
    """Both IDs and the board, in ASCII. The side on roll is X, at the bottom."""
    position = situation.position
    top, bottom = range(13, 25), range(12, 0, -1)
    lines = [
        xgid(situation),
        f"GNUBGID={gnubg_id(situation)}",
        "",
        f"{_rim(top)}  O: {_standing(situation, 1)}",
        *_rows(position, top, "X", position.mover[BAR]),
        f"|{'':18}|BAR|{'':18}|",
        *reversed(_rows(position, bottom, "O", position.opponent[BAR])),
        f"{_rim(bottom)}  X: {_standing(situation, 0)}",
        "",
        f"{_stakes(situation)}. {_cube(situation, 'X', 'O')}.",
        f"{_question(situation, 'X', 'O')}",
    ]
    return "\n".join(lines) + "\n"


def in_words(situation: Situation) -> str:
    """All that a picture shows, for someone who cannot see it."""
    position, score = situation.position, situation.score
    names = "The player", "the opponent"
    away = "" if isinstance(score, Money) else ", {}-away against {}-away".format(*score.away)
    return (
        f"Backgammon position. {_question(situation, *names)} {_stakes(situation)}{away}. "
        f"{_cube(situation, *names).capitalize()}. "
        f"Player: {_listed(position.mover)}. Opponent: {_listed(position.opponent)}."
    )


def _listed(side: Side) -> str:
    stacks = [f"{side[p]} on {point_name(p)}" for p in range(BAR, OFF, -1) if side[p]]
    return ", ".join(stacks + [f"{side[OFF]} off"] * (side[OFF] > 0))


def _rim(points: range) -> str:
    names = [f"{point:->2}-" for point in points]
    return f"+{''.join(names[:6])}+---+{''.join(names[6:])}+"


def _rows(position: Position, points: range, waiting: str, on_bar: int) -> list[str]:
    """From the rim inwards. A checker on the bar waits in the half where it will enter."""
    stacks = [
        ("X", position.mover[p]) if position.mover[p] else ("O", position.opponent[facing(p)])
        for p in points
    ]
    rows = []
    for height in range(_COUNTABLE):
        cells = [_cell(*stack, height) for stack in stacks]
        bar = _cell(waiting, on_bar, height)
        rows.append(f"|{''.join(cells[:6])}|{bar}|{''.join(cells[6:])}|")
    return rows


def _cell(symbol: str, count: int, height: int) -> str:
    if count > _COUNTABLE == height + 1:
        return f"{count:>2} "
    return f" {symbol} " if height < count else "   "


def _standing(situation: Situation, who: int) -> str:
    position, score = situation.position, situation.score
    pips, off = position.pips[who], (position.mover, position.opponent)[who][OFF]
    facts = [f"{pips} pip{'s' * (pips != 1)}"] + [f"{off} off"] * (off > 0)
    if not isinstance(score, Money):
        facts.append(f"score {situation.points[who]} ({score.away[who]}-away)")
    return ", ".join(facts)


def _stakes(situation: Situation) -> str:
    score = situation.score
    if isinstance(score, Money):
        rules = ", Jacoby" * score.jacoby + ", beavers" * score.beavers
        return "Money game" + rules + f", capped at {score.cap}" * score.capped
    is_late = score.post_crawford and situation.length > 1 and not situation.cubeless
    stage = ", Crawford game" * score.crawford + ", post-Crawford" * is_late
    return f"{situation.length}-point match{stage}"


def _cube(situation: Situation, mover: str, opponent: str) -> str:
    cube = situation.cube_in_play
    if cube is None:
        return "No cube"
    if cube.owner is CubeOwner.CENTRED:
        return f"Cube centred at {cube.value}"
    return f"{mover if cube.owner is CubeOwner.MOVER else opponent} owns the cube at {cube.value}"


def _question(situation: Situation, mover: str, opponent: str) -> str:
    if situation.roll:
        return f"{mover} is to play {situation.roll.high}-{situation.roll.low}."
    if situation.doubled:
        return f"{mover} doubles to {2 * situation.cube.value}: does {opponent} take?"
    return f"{mover} is on roll."
