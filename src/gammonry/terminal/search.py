"""What a search found, as text."""

from rich.text import Text

from gammonry.rules.errors import printable
from gammonry.store.search import Page
from gammonry.terminal.review import MARK_STYLES


def report(found: Page) -> Text:
    if not found.hits:
        return Text("No decision was found. Widen the search, or add matches: gammonry import PATH")
    lines = []
    for hit in found.hits:
        loss = f"{hit.loss / 1000:.3f} {hit.mark:2}", MARK_STYLES.get(hit.mark, "")
        better = f", best {hit.best}" if hit.loss else ""
        about = f"{printable(hit.name)} vs {printable(hit.opponent)}, {hit.played_on}"
        lines += [
            Text.assemble(loss, (f"  {hit.dice or 'Cube'}: {hit.played}", "bold"), better),
            Text(f"{'':10}{about}, {hit.phase.label.lower()}"),
            Text(f"{'':10}{hit.xgid}\n", "dim"),
        ]
    count = f"{found.total:,} decision{'s' * (found.total > 1)}"
    if found.pages > 1:
        count = f"The first {len(found.hits):,} of {count}. --limit shows more"
    return Text("\n").join([*lines, Text(f"{count}.")])
