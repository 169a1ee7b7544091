"""A still picture of a position, for notebooks. The side on roll is light and at the bottom."""

from gammonry.rules.steps import BAR, OFF, Side, facing

_CHECKER = 24  # a checker's width, and the unit of the whole picture
_STACK = 5  # taller stacks show their count instead
_WIDTH, _HEIGHT, _MARGIN = 14 * _CHECKER, 11 * _CHECKER, 16
_BAR_COLUMN, _TRAY_COLUMN = 6, 13
_LIGHT, _DARK, _FRAME, _FIELD = "#f7f3ea", "#23272e", "#4b5563", "#d9d2c3"
_POINTS = ("#7d9a94", "#b9ab90")


def svg(mover: Side, opponent: Side) -> str:
    parts = [
        f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="100%" height="100%" rx="6" fill="{_FRAME}"/>',
        *(
            f'<rect x="{column * _CHECKER}" width="{6 * _CHECKER}" height="{_HEIGHT}" '
            f'fill="{_FIELD}"/>'
            for column in (0, _BAR_COLUMN + 1)
        ),
    ]
    for point in range(1, BAR):
        x, at_top = _centre(_column(point)), point > 12
        base, tip = (0, _STACK * _CHECKER) if at_top else (_HEIGHT, _HEIGHT - _STACK * _CHECKER)
        corners = f"{x - _CHECKER // 2},{base} {x},{tip} {x + _CHECKER // 2},{base}"
        parts += [
            f'<polygon points="{corners}" fill="{_POINTS[point % 2]}"/>',
            _label(x, base + (-_MARGIN if at_top else _MARGIN) // 2, point, _LIGHT),
            _stack(x, at_top, mover[point], light=True),
            _stack(x, at_top, opponent[facing(point)], light=False),
        ]
    bar, tray = _centre(_BAR_COLUMN), _centre(_TRAY_COLUMN) + _MARGIN // 2
    parts += [
        _stack(bar, True, mover[BAR], light=True),
        _stack(bar, False, opponent[BAR], light=False),
        _stack(tray, False, mover[OFF], light=True),
        _stack(tray, True, opponent[OFF], light=False),
    ]
    width, height = _WIDTH + 2 * _MARGIN, _HEIGHT + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" font-family="sans-serif" '
        f'font-size="11" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _column(point: int) -> int:
    column = point - 13 if point > 12 else 12 - point
    return column + (column >= _BAR_COLUMN)


def _centre(column: int) -> int:
    return column * _CHECKER + _CHECKER // 2


def _stack(x: int, at_top: bool, count: int, *, light: bool) -> str:
    fill, ink = (_LIGHT, _DARK) if light else (_DARK, _LIGHT)
    heights = [_centre(row) for row in range(min(count, _STACK))]
    ys = heights if at_top else [_HEIGHT - y for y in heights]
    discs = "".join(
        f'<circle cx="{x}" cy="{y}" r="{_CHECKER // 2 - 1}" fill="{fill}" stroke="#888"/>'
        for y in ys
    )
    return discs + (_label(x, ys[-1], count, ink) if count > _STACK else "")


def _label(x: int, y: int, number: int, colour: str) -> str:
    return f'<text x="{x}" y="{y}" dy="0.35em" fill="{colour}">{number}</text>'
