"""`gammonry import`"""

import sys
from collections import Counter
from contextlib import closing
from pathlib import PurePath
from typing import Annotated

import typer

from gammonry.cli.batch import print_json
from gammonry.cli.engine import Scheduler, Threads
from gammonry.cli.reviewing import Paths, Ply, count_files, progress_bar, review_stored
from gammonry.formats.walking import read_matches
from gammonry.rules.errors import printable

_OUTCOMES = {"known": "already stored", "continued": "continued from games played here"}
_WITH_NEW_GAMES = "new", "extended", "continued"


def import_(
    paths: Paths,
    ply: Ply = 2,
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a match.")] = False,
) -> None:
    """Store matches and review them. If it is interrupted, run it again to go on."""
    from gammonry.analysis.bulk import check_limits
    from gammonry.store import LOCAL, Store, data_folder
    from gammonry.store.db.automatic_backups import back_up_daily
    from gammonry.store.library import importing

    check_limits(ply, threads)
    total, counts = count_files(paths), Counter[str]()
    names: dict[str, str] = {}
    with closing(Store.open(data_folder())) as store:
        with progress_bar("Reading", total) as bar:
            for name, match, error in read_matches(*paths):
                bar.advance()
                if match is None:
                    counts["unreadable"] += 1
                    if as_json:
                        print_json({"error": str(error)})
                    else:
                        print(f"gammonry: {error}", file=sys.stderr)
                    continue
                added = importing.add(store, match, LOCAL, PurePath(name).name)
                names.setdefault(added.id, printable(name))
                counts[word := _OUTCOMES.get(added.outcome, added.outcome)] += 1
                if as_json:
                    told = {"id": added.id, "new": added.is_new, "outcome": added.outcome}
                    print_json(told | match.summary())
                else:
                    note = "" if added.outcome == "new" else f"  ({word})"
                    print(f"{added.id}  {printable(name)}{note}")
                    if match.code_page:
                        print(f"  {match.code_page.notice}")
                    for warning in match.warnings if added.outcome in _WITH_NEW_GAMES else ():
                        print(f"  Warning: {printable(warning)}")
        sys.stdout.flush()
        failures = review_stored(store, list(names), ply, threads, scheduler) if names else {}
        back_up_daily(store.database, data_folder())
    for match_id, cause in failures.items():
        print(f"gammonry: {names[match_id]}: {cause}", file=sys.stderr)
    if not as_json:
        counts["not reviewed"] = len(failures)
        print("Matches: " + ", ".join(f"{n:,} {word}" for word, n in counts.items() if n) + ".")
        if len(names) > len(failures):
            print("To see the reviews, run gammonry and open Review.")
    if counts["unreadable"] or failures:
        raise typer.Exit(1)
