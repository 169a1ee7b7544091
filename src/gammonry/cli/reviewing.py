"""What the commands that review matches have in common."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gammonry.cli.engine import warm_up
from gammonry.rules import GammonryError
from gammonry.text import Message, gettext

if TYPE_CHECKING:
    from rich.progress import Progress

    from gammonry.store import Store
    from gammonry.store.review.progress import Progress as ReviewProgress

Paths = Annotated[
    list[Path],
    typer.Argument(
        metavar=gettext("PATH..."),
        help=gettext("Match files, folders or zip archives."),
        readable=False,
        show_default=False,
    ),
]
Ply = Annotated[int, typer.Option(help=gettext("How deep to search. 0 is the bare network."))]


class Bar:
    """Counts matches, and shows how far the present one has come."""

    def __init__(self, display: Progress, title: str, total: int) -> None:
        self._display, self._done = display, 0
        self._task = display.add_task(title, total=total)

    def partly(self, share: float) -> None:
        self._display.update(self._task, completed=self._done + share)

    def advance(self) -> None:
        self._done += 1
        self.partly(0)


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Bar]:
    """Show a bar on standard error, if that is a terminal, below whatever is printed meanwhile."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    errors = Console(stderr=True, soft_wrap=True)
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
        redirect_stdout=sys.stdout.isatty(),
    ) as display:
        yield Bar(display, title, total)


def count_files(paths: Sequence[Path]) -> int:
    from gammonry.formats.walking import match_files

    # A pipe can be read only once.
    count = sum(
        sum(1 for _ in match_files(path)) if path.is_file() or path.is_dir() else 1
        for path in paths
    )
    if not count:
        raise GammonryError(Message("there are no files there"))
    return count


def get_ready(ply: int, threads: int | None, scheduler: str | None) -> None:
    from gammonry.analysis.bulk import engine_for

    if scheduler is None:
        warm_up(engine_for(ply, threads))


def review_stored(
    store: Store,
    match_ids: Sequence[str],
    ply: int,
    threads: int | None = None,
    scheduler: str | None = None,
) -> dict[str, str]:
    """Return once each of these has had its first pass, with the cause of any failure."""
    from gammonry.jobs.first_passes import run_first_passes

    failures = {}
    get_ready(ply, threads, scheduler)
    with progress_bar(gettext("Reviewing"), len(match_ids)) as bar:

        def on_ended(match_id: str, progress: ReviewProgress) -> None:
            bar.advance()
            if progress.failure is not None:
                failures[match_id] = str(progress.failure)

        run_first_passes(
            store,
            match_ids,
            on_ended,
            ply=ply,
            threads=threads,
            scheduler=scheduler,
            on_progress=bar.partly,
        )
    return failures
