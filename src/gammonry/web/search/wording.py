"""Filters and hits, as the search page shows them."""

from markupsafe import Markup

from gammonry.analysis import Kind
from gammonry.analysis.phases import RULES, GamePhase
from gammonry.draw.picture import picture
from gammonry.engine.panel import mark_label
from gammonry.formats import parse_id
from gammonry.rules import Play, Situation
from gammonry.store.search.filters import CUBE_ERROR_WORDS, MARK_NAMES, Filter
from gammonry.store.search.hits import Hit
from gammonry.web.review.summary import day_text

__all__ = ["RULES", "day_text"]

LABELS = {
    "who": "Decided by",
    "kind": "Decision",
    "mark": "Mark",
    "min-loss": "Lost at least",
    "phase": "Phase",
    "max-loss": "Lost at most",
    "min-equity": "Equity at least",
    "max-equity": "Equity at most",
    "min-lead": "Pip lead at least",
    "max-lead": "Pip lead at most",
    "since": "From",
    "until": "Until",
    "player": "Player",
    "score": "Score",
    "dice": "Dice",
    "practice": "Practice games",
    "cube-error": "Cube error",
    "pattern": "Pattern",
    "like": "Like this position",
    "order": "Order",
}
IN_SIGHT = "who", "kind", "mark", "min-loss", "phase"
GRADES = {mark: name for name, mark in MARK_NAMES.items() if mark}


def boxes(name: str, asked: Filter | None, written: str) -> list[tuple[str, str, bool]]:
    """The check boxes of a filter that takes a list: each one's word, its text, and its state."""
    options: list[tuple[str, str, object]]
    if name == "mark":
        options = [(word, mark_label(mark), mark) for word, mark in MARK_NAMES.items()]
    elif name == "phase":
        options = [(each.value, each.label, each) for each in GamePhase]
    else:
        options = [(word, error.label, error) for word, error in CUBE_ERROR_WORDS.items()]
    chosen = getattr(asked, name.replace("-", "_"), ())
    return [(w, text, value in chosen or w in written.split(",")) for w, text, value in options]


def folded(asked: Filter) -> list[tuple[str, str]]:
    """The filters that are out of sight, each with the search that is left without it."""
    return [
        (
            LABELS[name] if name == "like" else f"{LABELS[name]}: {text.replace(',', ', ')}",
            Filter.parse(pair for pair in asked.words if pair[0] != name).query,
        )
        for name, text in asked.words
        if name not in IN_SIGHT
    ]


def drill_title(asked: Filter) -> str:
    topics = [error.label for error in asked.cube_error] + [p.label for p in asked.phase]
    return f"Drill: {topics[0].lower()}" if len(topics) == 1 else "From your search"


def board(hit: Hit, like: Situation | None) -> Markup:
    """With the best play as arrows. Beside a position that it is like, it faces the same way."""
    situation, best = parse_id(hit.xgid), Play(hit.best) if hit.kind is Kind.PLAY else None
    return Markup(picture(situation, best, mover_at_bottom=not (like or situation).doubled))


def model(like: Situation) -> Markup:
    return Markup(picture(like, mover_at_bottom=not like.doubled))
