"""The progress page. Charts are laid out in per cent, to stretch without their text doing so."""

from datetime import UTC, date, datetime, timedelta
from math import ceil
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field

from gammonry.analysis import band
from gammonry.analysis.rating import Rating
from gammonry.formats.transcripts.builder import MAX_NAME
from gammonry.store.library import names
from gammonry.store.search.hits import unreviewed
from gammonry.store.search.progress import ProgressReport, progress
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page
from gammonry.web.review.summary import day_text
from gammonry.web.search.access import Searching

MOST_NAMES = 50

_LABELS_ALONG = 3  # a phone has room for no more


class Names(BaseModel):
    model_config = ConfigDict(extra="forbid")

    names: list[Annotated[str, Field(max_length=MAX_NAME)]] = Field(max_length=MOST_NAMES)


class _Spot(NamedTuple):
    """Places are in per cent of the chart, from its top left."""

    when: str
    is_labelled: bool
    sums: Rating
    x: float
    y: float
    top: float
    bottom: float


class _Chart(NamedTuple):
    ticks: dict[int, float]
    spots: list[_Spot]


class _Bar(NamedTuple):
    """Widths are in per cent of the longest bar."""

    label: str
    query: str
    decisions: int
    lost: float
    checker: float
    cube: float


def routes(services: Services) -> APIRouter:
    store, router = services.store, APIRouter()

    @router.get("/progress", include_in_schema=False)
    def progress_page(
        person: Searching, days: Annotated[int | None, Query(ge=1, le=36_500)] = None
    ) -> HTMLResponse:
        since = datetime.now(UTC).date() - timedelta(days - 1) if days else None
        found = store.run(progress, person.number, since)
        whens = [_when(each.start, found.unit) for each in found.periods]
        return site_page(
            services,
            person,
            "search/progress.html",
            days=days,
            found=found,
            overall=found.overall,
            checker_chart=_chart(whens, [each.checker for each in found.periods]),
            cube_chart=_chart(whens, [each.cube for each in found.periods]),
            phase_bars=_phase_bars(found),
            error_bars=_error_bars(found),
            players=store.run(names.offered, person.number),
            waiting=store.run(unreviewed, person.number),
            band=band,
        )

    @router.put("/api/names", status_code=204, max_body_size=64_000)
    def claim_names(body: Names, person: Searching) -> None:
        """Says which players are you, in imports and in games at one device, now and later."""
        store.run(names.claim, person.number, body.names)

    return router


def _when(start: date, unit: str) -> str:
    longer = {"month": f"{start:%b %Y}", "quarter": f"Q{(start.month + 2) // 3} {start.year}"}
    return (longer | {"year": str(start.year)}).get(unit) or day_text(start)


def _chart(whens: list[str], series: list[Rating]) -> _Chart:
    """The scale fits every PR. An interval may run off its top, so that one cannot flatten all."""
    known = {index: each for index, each in enumerate(series) if each.count}
    tops = sorted(each.interval[1] for each in known.values()) or [1.0]
    highest = max([tops[len(tops) // 2], *(1.05 * (each.pr or 0) for each in known.values())])
    step = next(m * 10**e for e in range(9) for m in (1, 2, 5) if highest <= 5 * m * 10**e)
    top = step * ceil(highest / step)

    def down(pr: float) -> float:
        return round(100 * max(1 - pr / top, 0), 2)

    stride = ceil(len(series) / _LABELS_ALONG)
    labelled = {whens[index]: index for index in range(stride // 2, len(series), stride or 1)}
    spots = [
        _Spot(
            whens[index],
            index in labelled.values(),
            each,
            round(100 * (index + 0.5) / len(series), 2),
            *map(down, (each.pr or 0, *each.interval[::-1])),
        )
        for index, each in known.items()
    ]
    return _Chart({tick: down(tick) for tick in range(0, top + 1, step)}, spots)


def _phase_bars(found: ProgressReport) -> list[_Bar]:
    pairs = list(zip(found.checker_by_phase, found.cube_by_phase, strict=True))
    scale = 100 / (max(checker.lost + cube.lost for checker, cube in pairs) or 1)
    bars = [
        _Bar(
            checker.topic.label,
            found.errors(checker._replace(slips=checker.slips + cube.slips), with_cube=True).query,
            checker.decisions + cube.decisions,
            checker.lost + cube.lost,
            scale * checker.lost,
            scale * cube.lost,
        )
        for checker, cube in pairs
    ]
    return sorted((bar for bar in bars if bar.decisions), key=lambda bar: -bar.lost)


def _error_bars(found: ProgressReport) -> list[_Bar]:
    leaks = sorted((each for each in found.cube_errors if each.lost), key=lambda each: -each.lost)
    return [
        _Bar(
            each.topic.label,
            found.errors(each._replace(slips=0)).query,
            each.decisions,
            each.lost,
            0,
            100 * each.lost / leaks[0].lost,
        )
        for each in leaks
    ]
