"""Reviews of whole matches: of one, or of many in turn, here or on a cluster."""

import functools
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from gammonry.analysis.findings import Decision, Finding, Review
from gammonry.analysis.luck import Luck
from gammonry.analysis.passes import FIRST_PLY, Attempts, first_pass, second_pass, story_of
from gammonry.engine import Engine
from gammonry.engine.cluster import workers
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import Event, GammonryError, Terms
from gammonry.rules.actions import Action

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Job:
    """Some games of a match, by default all."""

    terms: Terms
    actions: Sequence[Action]
    games: range | None = None
    attempts: Attempts = field(default_factory=dict)

    def story(self) -> list[Event]:
        story = story_of(self.terms, self.actions)
        return [each for each in story if self.games is None or each.after.game in self.games]


def review(
    match: Transcript, *, ply: int = FIRST_PLY, deepen: bool = False, threads: int | None = None
) -> Review:
    """Judge every decision and every roll of a match.

    With `deepen`, close calls and apparent errors are then searched a ply deeper. `threads`
    defaults to every core, and changes no answer.
    """
    if match.terms.variant.terminal_only:
        raise GammonryError("the classic game has rules of its own, and cannot be reviewed")
    return _review(Job(match.terms, match.actions), ply, deepen, threads)


def review_each(
    jobs: Iterable[tuple[T, Job | None]],
    *,
    ply: int = FIRST_PLY,
    deepen: bool = False,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float], None] | None = None,
) -> Iterator[tuple[T, Review | None]]:
    """Each label with its job's review, in order. One with no job only keeps its place.

    `progress` is told how much of the present match is done, unless a cluster does it.
    """
    if scheduler is None:
        for label, job in jobs:
            yield label, _review(job, ply, deepen, threads, progress) if job else None
        return
    sent = deque[tuple[T, Job | None]]()

    def tasks() -> Iterator[tuple[Job | None, int, bool]]:
        for label, job in jobs:
            sent.append((label, job))
            yield job, ply, deepen

    with workers(scheduler, 1) as cluster:
        for verdicts in cluster.map(_verdicts, tasks()):
            label, job = sent.popleft()
            if job is None:
                yield label, None
            else:
                pairs = zip(job.story(), verdicts, strict=True)
                yield label, Review(job.terms, tuple(Finding(e, *said) for e, said in pairs))


def check_limits(ply: int, threads: int | None, deepen: bool = False) -> None:
    """Raise the engine's own error now, for a depth or a number of threads that it refuses."""
    Engine(ply, threads)
    Engine(ply + deepen)


@functools.cache
def engine_for(ply: int, threads: int | None) -> Engine:
    """Shallow searches are quickest on a thread each, and deep ones when they share the threads."""
    return Engine(ply, threads if ply > FIRST_PLY else 1)


def _review(
    job: Job,
    ply: int,
    deepen: bool,
    threads: int | None,
    progress: Callable[[float], None] | None = None,
) -> Review:
    def told(start: float, share: float) -> Callable[[float], None] | None:
        return (lambda done: progress(start + share * done)) if progress else None

    check_limits(ply, threads, deepen)
    share = 0.2 if deepen else 1.0
    found = first_pass(job.story(), job.attempts, ply).run(
        engine_for(ply, threads), threads=threads, progress=told(0, share)
    )
    if deepen:
        again = second_pass(found, ply + 1).run(
            engine_for(ply + 1, threads), threads=threads, progress=told(share, 1 - share)
        )
        deeper = {each.event.seq: each for each in again}
        found = [deeper.get(each.event.seq, each) for each in found]
    return Review(job.terms, tuple(found))


def _verdicts(job: Job | None, ply: int, deepen: bool) -> list[tuple[Decision | None, Luck | None]]:
    """Events stay behind: each state refers to the one before, too deeply to be pickled."""
    found = _review(job, ply, deepen, threads=1).findings if job else ()
    return [(each.decision, each.luck) for each in found]
