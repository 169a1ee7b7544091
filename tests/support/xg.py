"""Writes XG files for the tests, from the published layout and with nothing of the reader's."""

import struct
import zlib

from gammonry.rules import CubeOwner, Ending
from gammonry.rules.actions import Beaver, Double, Drop, Move, Take

NOT_ANALYSED = -1000.0


def record(kind, *fields):
    """From (offset, layout, values...)."""
    data = bytearray(2560)
    data[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into("<" + layout, data, offset, *values)
    return bytes(data)


def board(position):
    mover, opponent = position.mover, position.opponent
    return [-opponent[25], *(mover[p] - opponent[25 - p] for p in range(1, 25)), mover[25]]


def header(length=5, names=("Ann", "Bob"), *fields, comment=-1):
    wide = [name.encode("utf-16-le") for name in names]
    return record(
        0,
        (92, "i4x?", length or 99_999, True),
        (552, "i4s", 30, b"DMLI"),
        (576, "2i", comment, -1),
        (612, "i", 10),
        (880, "258s258s", *wide),
        *fields,
    )


def game(points=(0, 0), crawford=False, *fields):
    return record(1, (12, "2i?", *points, crawford), (56, "2i", -1, -1), *fields)


def cube(by, position, doubled=0, answer=-1, *fields, code=0, comment=-1):
    """The position is seen from `by`."""
    return record(
        2,
        (12, "6i", 1 - 2 * by, doubled, answer, -1, -1, code),
        (36, "26b", *board(position.swapped() if by else position)),
        (200, "d8xd", NOT_ANALYSED, NOT_ANALYSED),
        (292, "i", comment),
        *fields,
    )


def cube_analysis(level, figures, equities, errors=(NOT_ANALYSED, NOT_ANALYSED)):
    return (92, "i", level), (124, "10f", *figures, *equities), (200, "d8xd", *errors)


def move(by, position, dice, after, *fields, code=0, comment=-1):
    """Both positions are seen from `by`. Without `after`, the roll was never played."""
    return record(
        3,
        (9, "26b", *board(position.swapped() if by else position)),
        (35, "26b", *(board(after) if after else [0] * 26)),
        (64, "i", 1 - 2 * by),
        (100, "3i", *dice, code),
        (2308, "?3x2d", after is not None, NOT_ANALYSED, NOT_ANALYSED),
        (2524, "i", comment),
        *fields,
    )


def candidates(*rows):
    """From (position after, level, seven figures)."""
    yield 120, "i", len(rows)
    for n, (after, level, figures) in enumerate(rows):
        yield 192 + 26 * n, "26b", *board(after)
        yield 1280 + 4 * n, "h", level
        yield 1408 + 28 * n, "7f", *figures


def footer(winner, points, ending=101):
    return record(4, (24, "3i", 1 - 2 * winner, points, ending))


def records_of(match):
    money = match.terms.money
    yield header(match.match_length, match.players, (101, "2?", money.jacoby, money.beavers))
    for story in match.stories():
        yield game(story[0].after.points, story[0].after.crawford)
        for event, following in zip(story, [*story[1:], None], strict=True):
            by, before = event.action.by, event.before
            owner = {CubeOwner.MOVER: 1, CubeOwner.OPPONENT: -1}.get(before.cube.owner, 0)
            code = (before.cube.value.bit_length() - 1) * owner * (1 - 2 * by)
            if isinstance(event.action, Double):
                answer = {Drop: 0, Take: 1, Beaver: 2}[type(following.action)]
                yield cube(by, before.position, 1, answer, code=code)
            elif isinstance(event.action, Move):
                dice, after = before.roll.dice[:2], event.after.position.swapped()
                yield cube(by, before.position, code=code)
                yield move(by, before.position, dice, after, code=code)
        if end := story[-1].after.end:
            base = 100 * (end.how is Ending.RESIGNED)
            yield footer(
                end.winner, end.points, base + end.result * (end.how is not Ending.DROPPED)
            )


def xg_file(records, comments=(), *, index=True):
    members = {b"temp.xg": b"".join(records)}
    if comments:
        members[b"temp.xgc"] = b"".join(comment + b"\r\n" for comment in comments)
    thumbnail, streams, entries = b"\xff\xd8 a picture \xff\xd9", b"", b""
    for name, data in members.items():
        packed = zlib.compress(data, 1)
        sizes = len(data), len(packed), len(streams), zlib.crc32(data)
        entries += struct.pack("<256p256x4I4x", name, *sizes)
        streams += packed
    if index:
        packed = zlib.compress(entries)
        totals = zlib.crc32(streams + packed), len(members), 1, len(packed), len(streams), 1
        streams += packed + struct.pack("<6I12x", *totals)
    start = struct.pack("<4s2IqI8208x", b"RGMH", 1, 8232, 8232, len(thumbnail))
    return start + thumbnail + streams
