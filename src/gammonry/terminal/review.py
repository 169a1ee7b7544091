"""A reviewed match as text: the two players side by side, then their mistakes."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from gammonry.analysis import Performance, Review, Tally, band
from gammonry.rules.errors import printable

MARK_STYLES = {"?!": "yellow", "?": "dark_orange", "??": "bold red"}


def report(players: Sequence[str], review: Review, at_least: float) -> Text:
    if not review.decisions:
        return Text("No decision was made here. For a position, use gammonry hint.")
    names = [printable(name) or f"Player {n}" for n, name in enumerate(players, 1)]
    first, second = (_figures(review.performance(n), bool(review.terms.length)) for n in (0, 1))
    lines = _columns([("", *names), *((label, first[label], second[label]) for label in first)])
    lines[0].stylize("bold")
    mistakes = review.mistakes(at_least)
    rows = [
        (
            str(each.game),
            names[each.player],
            f"{each.judgement.situation.roll or 'Cube'}: {each.played}",
            str(each.best),
            f"{each.loss:.3f}",
            each.judgement.mark,
        )
        for each in mistakes
    ]
    if not rows:
        return Text("\n").join([*lines, Text(), Text(f"No decision lost {at_least:.3f} or more.")])
    listed = _columns([("Game", "Player", "Played", "Best", "Loss", ""), *rows])
    listed[0].stylize("bold")
    for line, (*_, loss, mark) in zip(listed[1:], rows, strict=True):
        line.stylize(MARK_STYLES.get(mark, ""), line.plain.rindex(loss))
    return Text("\n").join([*lines, Text(), *listed])


def _figures(performance: Performance, is_match: bool) -> dict[str, str]:
    def amount(value: float) -> str:
        return f"{value:+z.1%}" if is_match else f"{value:+z.2f} points"

    pr = performance.pr
    return {
        "PR": "-" if pr is None else f"{pr:.1f}  {band(pr)}",
        "Checker play": _rating(performance.checker),
        "Cube": _rating(performance.cube),
        " / ".join(performance.marks): " / ".join(map(str, performance.marks.values())),
        "Result": amount(performance.result),
        "Luck": amount(performance.luck),
        "Luck-adjusted": amount(performance.adjusted),
    }


def _rating(tally: Tally) -> str:
    if tally.pr is None:
        return "-"
    return f"{tally.pr:.1f}  in {tally.decisions} decision{'s' * (tally.decisions > 1)}"


def _columns(rows: Sequence[Sequence[str]]) -> list[Text]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    padded = (
        (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        for row in rows
    )
    return [Text(f"  {'   '.join(cells)}".rstrip()) for cells in padded]
