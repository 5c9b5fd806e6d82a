"""A finger on the simulated board, which knows only what is on the screen."""

import math
import time

from playwright.sync_api import expect

from tests.rigs.browser import plain_http

PATIENCE = 90_000
# The square board with its frame, and the striker's path on it, in metres.
ACROSS, HALF_LINE, LINE_BELOW_CENTRE = 0.82, 0.2191, 0.2526


def start_game(page, service, **choices):
    """Gives the room's id."""
    page.goto(plain_http(service.url) + "/play")
    for name, value in choices.items():
        page.check(f"[name={name}][value={value}]")
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("**/play/*")
    return page.url.rpartition("/")[2]


def at_rest(page, seq=None):
    """Wait until every move has been shown, and say whether the page is aiming, watching or over."""
    if seq is None:
        page.wait_for_selector("[data-state=aiming], [data-state=over]", timeout=PATIENCE)
    else:
        expect(page.locator("#table")).to_have_attribute("data-seq", str(seq), timeout=PATIENCE)
    return page.get_attribute("#table", "data-state")


class Thumb:
    def __init__(self, page):
        self.page, self._screen = page, page.context.new_cdp_session(page)
        self._time = 0

    def at(self, x, y):
        """Pixels for metres from the centre, as the board is shown."""
        box = self.page.locator("#board").bounding_box()
        return box["x"] + box["width"] * (0.5 + x / ACROSS), box["y"] + box["height"] * (0.5 - y / ACROSS)

    def on_line(self, place):
        return self.at(HALF_LINE * (2 * place - 1), -LINE_BELOW_CENTRE)

    def drag(self, *points, seconds=0.4, lift=True):
        """`seconds` pass between points on the touch screen's own clock, however busy the machine is."""
        for kind, point in zip(["touchStart", *["touchMove"] * len(points)], points, strict=False):
            self.touch(kind, point, seconds=seconds)
        if lift:
            self.touch("touchEnd")

    def touch(self, kind, *points, seconds=0.0):
        self._time = (max(self._time, time.time()) if kind == "touchStart" else self._time) + seconds
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        event = {"type": kind, "touchPoints": fingers, "timestamp": self._time}
        self._screen.send("Input.dispatchTouchEvent", event)

    def shoot(self, place, angle, power):
        """Slide the striker, then pull back from the middle of the board."""
        grip = self.on_line(float(self.page.input_value("#place")) / 100)
        self.drag(grip, (grip[0] + 20, grip[1]), self.on_line(place))
        full = min(max(self.page.locator("#board").bounding_box()["width"] * 0.36, 110), 220)
        pull = 14 + (full - 14) * (max(power - 0.04, 0.001) / 0.96) ** (1 / 1.4)
        x, y = self.at(0, 0.05)
        self.drag(
            (x, y), (x - pull * math.cos(math.radians(angle)), y + pull * math.sin(math.radians(angle)))
        )
