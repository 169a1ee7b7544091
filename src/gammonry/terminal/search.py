"""What a search found, as text."""

from rich.text import Text

from gammonry.formats.transcripts.default_names import shown_name
from gammonry.rules.errors import printable
from gammonry.store.search.hits import Page
from gammonry.terminal.review import MARK_STYLES


def report(found: Page, unreviewed: int, needs_names: bool) -> Text:
    """`needs_names`: the search is for "me", and no named player counts as that."""
    notes = []
    if unreviewed:
        notes.append(f"Matches still to be reviewed, while gammonry runs: {unreviewed:,}.")
    if needs_names:
        notes.append("No named player counts as you: run gammonry, and open Progress.")
    if not found.hits:
        advice = notes or ["Widen the search, or add matches: gammonry import PATH"]
        return Text(" ".join(["No decision was found.", *advice]))
    lines = []
    for hit in found.hits:
        loss = f"{hit.loss / 1000:.3f} {hit.mark:2}", MARK_STYLES.get(hit.mark, "")
        better = f", best {hit.best}" if hit.loss else ""
        name, opponent = (printable(shown_name(each)) for each in (hit.name, hit.opponent))
        about = f"{name} vs {opponent}, {hit.played_on or 'no date'}"
        lines += [
            Text.assemble(loss, (f"  {hit.dice or 'Cube'}: {hit.played}", "bold"), better),
            Text(f"{'':10}{about}, {hit.phase.label.lower()}"),
            Text(f"{'':10}{hit.xgid}\n", "dim"),
        ]
    count = f"{found.total:,} decision{'s' * (found.total > 1)}"
    if found.pages > 1:
        count = f"The first {len(found.hits):,} of {count}. --limit shows more"
    return Text("\n").join([*lines, Text(f"{count}."), *map(Text, notes)])
