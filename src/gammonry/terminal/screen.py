"""Standard output, with colour and boxes only where they will show."""

from rich.console import Console
from rich.text import Text

from gammonry.terminal.grid import without_boxes


def show(*blocks: Text | str) -> None:
    """Print each block on lines of its own. Nothing in them is read as markup."""
    console = Console(highlight=False, soft_wrap=True)
    text = Text("\n").join(Text(block) if isinstance(block, str) else block for block in blocks)
    console.print(without_boxes(text) if console.options.ascii_only else text)
