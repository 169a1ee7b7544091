"""How a changed situation differs from the original, for whoever decides in it."""

from collections import Counter
from collections.abc import Iterator

from gammonry.analysis.why.facts import Fact
from gammonry.rules import OFF, CubeOwner, Score, Situation
from gammonry.rules.steps import Side, facing

_OWN = "own-borne-off", "own-still-on", "own-moved"
_OPPOSING = "opposing-borne-off", "opposing-still-on", "opposing-moved"


def differences(before: Situation, after: Situation) -> Iterator[Fact]:
    """Points are numbered for the side that decides, as they are in a picture."""
    old, new, score, cube = before.position, after.position, after.score, after.cube
    if after.doubled:
        old, new, score, cube = old.swapped(), new.swapped(), score.swapped(), cube.swapped()
    yield from _checkers(old.mover, new.mover, is_own=True)
    yield from _checkers(old.opponent, new.opponent, is_own=False)
    if isinstance(score, Score) and after.score != before.score:
        own, other = score.away
        yield Fact("crawford-score" if score.crawford else "other-score", own=own, other=other)
    if after.cube == before.cube:
        return
    if cube.owner is CubeOwner.CENTRED:
        yield Fact("centred-cube")
    else:
        yield Fact("own-cube" if cube.owner is CubeOwner.MOVER else "opposing-cube", to=cube.value)


def _checkers(before: Side, after: Side, *, is_own: bool) -> Iterator[Fact]:
    def named(points: list[int]) -> list[int]:
        return sorted({point if is_own else facing(point) for point in points}, reverse=True)

    old, new = Counter(dict(enumerate(before))), Counter(dict(enumerate(after)))
    starts, ends = sorted((old - new).elements()), sorted((new - old).elements())
    # OFF sorts first, so the checkers borne off or brought back pair with the lowest points.
    borne, back = ends.count(OFF), starts.count(OFF)
    borne_off, still_on, moved = _OWN if is_own else _OPPOSING
    if len(starts) > (rest := borne + back):
        yield Fact(moved, num=len(starts) - rest, old=named(starts[rest:]), new=named(ends[rest:]))
    if borne:
        yield Fact(borne_off, num=borne, old=named(starts[:borne]))
    if back:
        yield Fact(still_on, num=back, new=named(ends[:back]))
