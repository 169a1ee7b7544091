"""A mouse and a finger. Both go through Chromium's input pipeline, as a person's would."""

from abc import ABC, abstractmethod

from playwright.sync_api import Page

Spot = tuple[float, float]

DESKTOP, PHONE, PHONE_SIDEWAYS = (1100, 700), (360, 640), (640, 360)


class Hand(ABC):
    @abstractmethod
    def press(self, spot: Spot) -> None: ...

    @abstractmethod
    def move(self, spot: Spot) -> None: ...

    @abstractmethod
    def release(self) -> None: ...

    def tap(self, spot: Spot) -> None:
        self.press(spot)
        self.release()

    def drag(self, start: Spot, end: Spot) -> None:
        self.press(start)
        self.move(end)
        self.release()


class Mouse(Hand):
    def __init__(self, page: Page) -> None:
        self._mouse = page.mouse

    def press(self, spot: Spot) -> None:
        self.move(spot)
        self._mouse.down()

    def move(self, spot: Spot) -> None:
        self._mouse.move(*spot)

    def release(self) -> None:
        self._mouse.up()


class Finger(Hand):
    def __init__(self, page: Page) -> None:
        self._session = page.context.new_cdp_session(page)

    def press(self, spot: Spot) -> None:
        self._touch("touchStart", spot)

    def move(self, spot: Spot) -> None:
        self._touch("touchMove", spot)

    def release(self) -> None:
        self._touch("touchEnd")

    def interrupt(self) -> None:
        """As when the system takes the touch for itself."""
        self._touch("touchCancel")

    def _touch(self, kind: str, *spots: Spot) -> None:
        points = [{"x": x, "y": y} for x, y in spots]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
