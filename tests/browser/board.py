"""The board as a player meets it: read from what is drawn, and worked with a hand."""

from collections import Counter

from playwright.sync_api import Page

from gammonry.rules import BAR, OFF
from tests.browser.hands import Hand, Spot

Place = int | str | Spot
"""One of the player's points, a CSS selector within the board, or a spot on the screen."""

DICE = ".field.right"  # the player's dice and the large cube lie in its middle
A_MOMENT = 600  # milliseconds: longer than any bounce or guard


class Board:
    within = ""
    """A selector for the host of the board that is meant, on a page with several."""

    def __init__(self, page: Page, hand: Hand) -> None:
        self.page = page
        self.hand = hand

    def box(self, selector: str) -> dict[str, float]:
        return self.page.evaluate(
            "selector => document.querySelector(selector).getBoundingClientRect().toJSON()",
            f"{self.within} .board {selector}",
        )

    def spot(self, place: Place) -> Spot:
        if isinstance(place, tuple):
            return place
        if isinstance(place, int):
            special = {OFF: ".tray.near", BAR: '.checker.near[data-at="25"]'}
            place = special.get(place, f'.point[data-point="{place}"]')
        box = self.box(place)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *places: Place) -> None:
        for place in places:
            self.hand.tap(self.spot(place))

    def drag(self, start: Place, end: Place) -> None:
        self.hand.drag(self.spot(start), self.spot(end))

    def right_click(self, place: Place) -> None:
        self.page.mouse.click(*self.spot(place), button="right")

    def let_pass(self, milliseconds: int = A_MOMENT) -> None:
        self.page.clock.fast_forward(milliseconds)

    def touch_dice(self) -> None:
        """A deliberate tap, too late to be the bounce of an earlier one."""
        self.let_pass()
        self.tap(DICE)

    def each(self, selector: str, attribute: str | None = None) -> list[str]:
        """An attribute, or else the text, of each match."""
        return self.page.evaluate(
            """([selector, name]) => [...document.querySelectorAll(selector)]
                .map(found => name ? found.getAttribute(name) : found.textContent)""",
            [f"{self.within} .board {selector}", attribute],
        )

    def checkers(self, side: str = "near") -> str:
        """Those not borne off, such as "bar:1 13:2"."""
        counts = Counter(map(int, self.each(f".checker.{side}", "data-at")))
        points = sorted(set(counts) - {OFF}, reverse=True)
        return " ".join(f"{'bar' if at == BAR else at}:{counts[at]}" for at in points)

    def dice(self, which: str = "") -> list[int]:
        """From left to right."""
        found = self.page.evaluate(
            """selector => [...document.querySelectorAll(selector)]
                .map(die => [die.getBoundingClientRect().x, Number(die.dataset.value)])""",
            f".board .die{which}",
        )
        return [value for _, value in sorted(found)]

    def unspent(self) -> list[int]:
        return self.dice(":not(.spent)")

    def landings(self) -> set[int]:
        return set(map(int, self.each(".landing", "data-to")))
