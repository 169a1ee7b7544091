"""`gammonry show`"""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from gammonry.cli.batch import print_json
from gammonry.formats.ids.xg import xgid
from gammonry.formats.transcripts.outcome import outcome_of
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules.errors import printable


def show(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Match files, folders or zip archives.",
            readable=False,
            show_default=False,
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a match.")] = False,
) -> None:
    """Read matches and list their games, without the engine and without storing them."""
    from gammonry.formats.walking import read_matches

    gc.set_threshold(100_000)  # reading makes no cycles, and looking for them slows it
    refused = shown = False
    for name, transcript, error in read_matches(*files):
        shown = True
        refused |= transcript is None
        if as_json:
            print_json(transcript.summary() if transcript else {"error": str(error)})
            sys.stdout.flush()
        elif transcript:
            print(describe(name, transcript), end="\n\n")
        else:
            print(f"gammonry: {error}", file=sys.stderr)
    if not shown:
        print("gammonry: there are no files there", file=sys.stderr)
    if refused or not shown:
        raise typer.Exit(1)


def describe(name: str, transcript: Transcript) -> str:
    players = [printable(name) or f"Player {n}" for n, name in enumerate(transcript.players, 1)]
    length = transcript.match_length
    facts = (
        f"{length}-point match" if length else "Money play",
        transcript.date,
        transcript.event,
        transcript.site,
    )
    lines = [printable(name), ", ".join(str(fact) for fact in facts if fact)]
    situation = transcript.stories()[0][-1].after.situation(0) if transcript.is_position else None
    if situation:
        lines.append(f"  {xgid(situation)}")
        for stored in transcript.analysis.values():
            lines += [
                f"  {play.equity:+.3f}  {play.play}  ({stored.source} {printable(play.depth)})"
                for play in stored.plays
            ]
            if cube := stored.cube:
                lines.append(
                    f"  No double {cube.no_double:+.3f}, double and take {cube.double_take:+.3f}, "
                    f"double and pass {cube.double_pass:+.3f}  ({stored.source} {stored.depth})"
                )
        lines += [
            f"  {line}" for text in transcript.comments.values() for line in text.splitlines()
        ]
    else:
        lines.append("  Game  Score  Rolls  Result")
        for number, game in enumerate(transcript.games, 1):
            score = "{:>2}-{:<2}".format(*game.start_score)
            result = (
                "unfinished"
                if game.winner is None
                else f"{players[game.winner]} wins {game.points}"
            )
            lines.append(f"  {number:4}  {score}  {game.rolls:5}  {result}")
        first, second = transcript.final_score
        lines.append(f"{players[0]} {first}, {players[1]} {second}")
        if outcome := outcome_of(transcript):
            lines.append(printable(outcome))
    if transcript.code_page:
        lines.append(transcript.code_page.notice)
    return "\n".join(lines + [f"Warning: {printable(text)}" for text in transcript.warnings])
