"""Remake the README's pictures from the demo: make screenshots."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.rigs.browser import ARGUMENTS, SIZES, find_chromium, plain_http
from tests.rigs.pad import Pad, slip_url
from tests.rigs.people import sign_browser_in
from tests.rigs.service import Service
from tourney import demo
from tourney.settings import system_clock

IMAGES = Path(__file__).parent / "images"


def take(service, browser, event):
    [competition] = service.api().get(f"/events/{event['id']}/competitions")["items"]
    page = sign_browser_in(browser.new_context(**SIZES["laptop"]).new_page(), service)
    paths = {"bracket": f"/c/{competition['id']}", "control-room": f"/manage/events/{event['id']}"}
    for name, path in paths.items():
        page.goto(plain_http(service.url + path))
        page.wait_for_timeout(1000)
        page.screenshot(path=IMAGES / f"{name}.png")
    pad = Pad(page, slip_url(service, event), rules=True)
    pad.clock.click()
    page.get_by_text("turn the bell on").wait_for(state="hidden")
    page.screenshot(path=IMAGES / "pad.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        database = str(Path(folder, "demo.db"))
        event = {"id": demo.prepare(database, system_clock())}
        with Service(database) as service, sync_playwright() as driver:
            take(service, driver.chromium.launch(executable_path=find_chromium(), args=ARGUMENTS), event)
