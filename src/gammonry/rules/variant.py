"""The variants of the game. Code asks a variant about a rule, and never which variant it is."""

from dataclasses import KW_ONLY, dataclass, field

from gammonry.rules.actions import BLACK, Player
from gammonry.rules.position import Position


@dataclass(frozen=True, slots=True)
class Variant:
    """Each rule in which one variant can differ from another."""

    name: str
    """Matches are stored under this name, so it must never change."""
    _: KW_ONLY
    start: Position = field(default_factory=Position.opening, repr=False)
    """Every game begins here, unless it is set up. It is the same from both sides."""
    starter: Player | None = None
    """This player always starts, with an ordinary roll. With None, the opening throw decides."""
    one_double: bool = False
    """A game has one double, which follows the roll, so the cube is worth nothing to own."""
    terminal_only: bool = False
    """It is a single game on the letter board, which is neither listed nor reviewed."""

    @property
    def has_opening_throw(self) -> bool:
        """Whether each player throws one die to begin, and a tie is thrown again."""
        return self.starter is None


STANDARD = Variant("standard")
NACKGAMMON = Variant("nackgammon", start=Position.parse(*["24:2 23:2 13:4 8:3 6:4"] * 2))
CLASSIC_RULES = Variant("classic", starter=BLACK, one_double=True, terminal_only=True)

VARIANTS = {variant.name: variant for variant in (STANDARD, NACKGAMMON, CLASSIC_RULES)}


def variant_starting_at(position: Position) -> Variant:
    """Return the first variant whose games begin from this position, or else the standard one."""
    return next((each for each in VARIANTS.values() if each.start == position), STANDARD)
