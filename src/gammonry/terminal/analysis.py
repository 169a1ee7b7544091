"""The analysis panel in text, for the side on roll."""

from collections.abc import Sequence
from dataclasses import astuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from gammonry.analysis.judge import rollout_decision
from gammonry.engine import Chances, Choices, CubeDecision, Rollout, panel
from gammonry.engine.depths import depth_label
from gammonry.rules import Cube, Money, Result, Score, Situation
from gammonry.terminal.board import MOVER, OPPONENT
from gammonry.text import format_number, gettext, ngettext

_MARK_STYLES = {"": "", "?!": "blue", "?": "yellow", "??": "red"}


def plays_panel(choices: Choices, most: int, *, mwc: bool) -> Text:
    shown = choices[:most]
    ranks = [f"{rank:>{len(str(len(shown)))}}. " for rank in range(1, len(shown) + 1)]
    # Only a play that was not searched as deep as the best says how deep it was.
    notes = [depth_label(each.ply) if each.ply < choices.best.ply else "" for each in shown]
    rows = _rows(panel.play_lines(choices)[:most], ranks, notes, mwc=mwc)
    if more := len(choices) - len(shown):
        rows.append(Text(ngettext("and %(num)s more", "and %(num)s more", more), "dim"))
    return Text("\n").join([*rows, Text(), *_chances(choices.best.chances)])


def cube_panel(decision: CubeDecision, cube: Cube, score: Score | Money, *, mwc: bool) -> Text:
    rows = _rows(panel.cube_lines(decision, cube, score), [""] * 3, [""] * 3, mwc=mwc)
    verdict = Text(panel.verdict(decision), "bold")
    return Text("\n").join([*rows, Text(), verdict, Text(), *_chances(decision.chances)])


def position_panel(line: panel.Line, chances: Chances, *, mwc: bool) -> Text:
    return Text("\n").join([*_rows([line], [""], [""], mwc=mwc), Text(), *_chances(chances)])


def rollout_panel(situation: Situation, rollout: Rollout) -> Text:
    cube, score, first = situation.cube, situation.score, rollout.lines[0]
    errors = [
        gettext("standard error %(error)s", error=format_number(line.standard_error, ".4f"))
        for line in rollout.lines
    ]
    ranks, verdict = [""] * len(errors), []
    if situation.roll:
        lines = panel.rollout_lines(rollout, cube, score)
        ranks = [f"{rank}. " for rank in range(1, len(lines) + 1)]
    elif len(errors) == 1:
        lines = [panel.position_line(first.equity, cube, score)]
    else:
        decision = rollout_decision(situation, rollout)
        lines, ranks, errors = [*panel.cube_lines(decision, cube, score)], [""] * 3, [*errors, ""]
        verdict = [Text(panel.verdict(decision), "bold"), Text()]
    rows = _rows(lines, ranks, errors, mwc=False)
    return Text("\n").join([*rows, Text(), *verdict, *_chances(first.chances)])


def _rows(
    lines: Sequence[panel.Line], ranks: list[str], notes: list[str], *, mwc: bool
) -> list[Text]:
    width = max(cell_len(line.label) for line in lines)
    rows = []
    for line, rank, note in zip(lines, ranks, notes, strict=True):
        label = set_cell_size(line.label, width)
        row = Text(f"{rank}{label}  {line.equity}", "" if line.gap else "bold")
        row.append(f"  {line.gap:>6} {line.mark:2}", _MARK_STYLES[line.mark])
        if mwc and line.mwc:
            # Translators: match-winning chance.
            row.append(
                "  "
                + gettext("%(chance)s MWC", chance=line.mwc.rjust(len(format_number(1, ".2%"))))
            )
        row.append(f"  {note}", "dim")
        row.rstrip()
        rows.append(row)
    return rows


def _chances(chances: Chances) -> list[Text]:
    headings = gettext("Winning chances"), Result.GAMMON.label, Result.BACKGAMMON.label
    widths = [max(cell_len(heading), len(format_number(1, ".1%"))) for heading in headings]
    padded = (
        " " * (width - cell_len(text)) + text for text, width in zip(headings, widths, strict=True)
    )
    rows = [Text("  ".join([" ", *padded]), "dim")]
    for name, shown in zip((MOVER, OPPONENT), panel.player_chances(chances), strict=True):
        rows.append(Text("  ".join([name, *map(str.rjust, astuple(shown), widths)])))
    return rows
