"""The progress page's charts. They are laid out in per cent, so that their text never stretches."""

from datetime import date
from math import ceil
from typing import NamedTuple

from gammonry.analysis.rating import Rating
from gammonry.store.search.progress import ProgressReport
from gammonry.text import format_date

_LABELS_ALONG = 3  # A phone has room for no more.


class ChartPoint(NamedTuple):
    """Coordinates are in per cent of the chart, from its top left."""

    period: str
    is_labelled: bool
    rating: Rating
    x: float
    y: float
    top: float
    bottom: float


class PrChart(NamedTuple):
    ticks: dict[int, float]
    points: list[ChartPoint]


class LossBar(NamedTuple):
    """Widths are in per cent of the longest bar."""

    label: str
    query: str
    decisions: int
    lost: float
    checker: float
    cube: float


def _period_label(start: date, unit: str) -> str:
    return format_date(start, {"month": "yMMM", "quarter": "yQQQ", "year": "y"}.get(unit, "yMMMd"))


def pr_chart(report: ProgressReport, series: list[Rating]) -> PrChart:
    """The scale fits every PR. An interval may run off its top, so that one cannot flatten all."""
    labels = [_period_label(each.start, report.unit) for each in report.periods]
    known = {index: each for index, each in enumerate(series) if each.count}
    tops = sorted(each.interval[1] for each in known.values()) or [1.0]
    highest = max([tops[len(tops) // 2], *(1.05 * (each.pr or 0) for each in known.values())])
    step = next(m * 10**e for e in range(9) for m in (1, 2, 5) if highest <= 5 * m * 10**e)
    top = step * ceil(highest / step)

    def down(pr: float) -> float:
        return round(100 * max(1 - pr / top, 0), 2)

    stride = ceil(len(series) / _LABELS_ALONG)
    labelled = {labels[index]: index for index in range(stride // 2, len(series), stride or 1)}
    points = [
        ChartPoint(
            labels[index],
            index in labelled.values(),
            each,
            round(100 * (index + 0.5) / len(series), 2),
            *map(down, (each.pr or 0, *each.interval[::-1])),
        )
        for index, each in known.items()
    ]
    return PrChart({tick: down(tick) for tick in range(0, top + 1, step)}, points)


def phase_bars(report: ProgressReport) -> list[LossBar]:
    pairs = list(zip(report.checker_by_phase, report.cube_by_phase, strict=True))
    scale = 100 / (max(checker.lost + cube.lost for checker, cube in pairs) or 1)
    bars = [
        LossBar(
            checker.topic.label,
            report.errors(checker._replace(slips=checker.slips + cube.slips), with_cube=True).query,
            checker.decisions + cube.decisions,
            checker.lost + cube.lost,
            scale * checker.lost,
            scale * cube.lost,
        )
        for checker, cube in pairs
    ]
    return sorted((bar for bar in bars if bar.decisions), key=lambda bar: -bar.lost)


def cube_error_bars(report: ProgressReport) -> list[LossBar]:
    leaks = sorted((each for each in report.cube_errors if each.lost), key=lambda each: -each.lost)
    return [
        LossBar(
            each.topic.label,
            report.errors(each._replace(slips=0)).query,
            each.decisions,
            each.lost,
            0,
            100 * each.lost / leaks[0].lost,
        )
        for each in leaks
    ]
