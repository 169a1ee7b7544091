"""Writes matches in the formats that gammonry only reads."""

import gzip
import json

from gvformat import mat_to_ogxm, write_gvab

from gammonry.rules.actions import Beaver, Double, Drop, Move, Take

_EVENTS = {Double: 1, Beaver: 1, Take: 2, Drop: 3}
_START = [2, 0, 0, 0, 0, -5, 0, -3, 0, 0, 0, 5, -5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2, 0, 0, 0, 0]


def ogxm_file(mat_text, write=write_gvab):
    return write(mat_to_ogxm(mat_text))


def bgf_file(match, *, compress=True, smile=True, **changes):
    document = {
        "matchlen": match.match_length,
        "nameGreen": match.players[0],
        "nameRed": match.players[1],
        "useJacoby": match.terms.money.jacoby,
        "date": str(match.date or "").replace("-", "."),
        "finalGreen": match.final_score[0],
        "finalRed": match.final_score[1],
        "games": [_game(story) for story in match.stories()],
    } | changes
    body = b":)\n\x01" + _smile(document, []) if smile else json.dumps(document).encode()
    heading = {"format": "BGF", "version": "1.0", "compress": compress, "useSmile": smile}
    return json.dumps(heading).encode() + b"\n" + (gzip.compress(body) if compress else body)


def _game(story):
    start, end = story[0].after, story[-1].after.end
    moves = [move for event in story for move in _moves(event)]
    return {
        "scoreGreen": start.points[0],
        "scoreRed": start.points[1],
        "isCrawford": start.crawford,
        "wonPoints": 0,
        "initial": {"cube": 1, "cubeOwner": 0, "points": _START},
        "moves": moves + ([_move(end.winner, 7, 4)] if end else []),
    }


def _moves(event):
    action, roll = event.action, event.before.roll
    if isinstance(action, Move) and action.steps:
        yield _move(action.by, roll.high, roll.low, action.steps)
    elif isinstance(action, Move):
        yield _move(action.by, 7, 5, [(roll.high, roll.low)])
    elif type(action) in _EVENTS:
        yield _move(action.by, 7, _EVENTS[type(action)])


def _move(by, green, red, steps=()):
    starts, ends = zip(*[*steps, *[(-1, -1)] * 4][:4], strict=True)
    return {"player": 2 * by - 1, "green": green, "red": red, "from": starts, "to": ends}


def _smile(value, keys):
    match value:
        case bool():
            return bytes([0x22 + value])
        case int():
            zigzag = 2 * value if value >= 0 else -2 * value - 1
            return bytes([0xC0 + zigzag] if zigzag < 32 else [0x24, zigzag >> 6, 128 | zigzag & 63])
        case str():
            data = value.encode()
            if len(data) > 64:
                return b"\xe4" + data + b"\xfc"
            base = 0x20 if not data else 0x3F if value.isascii() else 0x7E
            return bytes([base + len(data)]) + data
        case dict():
            members = (_key(key, keys) + _smile(each, keys) for key, each in value.items())
            return b"\xfa" + b"".join(members) + b"\xfb"
    return b"\xf8" + b"".join(_smile(each, keys) for each in value) + b"\xf9"


def _key(key, keys):
    if key in keys:
        return bytes([0x40 + keys.index(key)])
    keys.append(key)
    return bytes([0x7F + len(key)]) + key.encode()
