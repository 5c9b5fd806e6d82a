"""Driving the umpire's pad in a browser. Each step waits for its ruling, unless the pad is offline."""

import re

from playwright.sync_api import expect
from sqlalchemy import select

from tests.rigs.browser import plain_http
from tourney.access.links import link_key
from tourney.competition.lifecycle import put_on_table
from tourney.competition.matches.tables import Match
from tourney.events.tables import Table

LAYOUT_FAULTS = """() => {
  const faults = [];
  for (const node of document.querySelectorAll("#pad button")) {
    const { width, height, left, top, right, bottom } = node.getBoundingClientRect();
    if (!width) continue;
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    if (Math.min(width, height) < 47.5) faults.push(`small: ${node.textContent}`);
    const outside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    if (outside) faults.push(`off screen: ${node.textContent}`);
    else if (!node.contains(hit)) faults.push(`covered: ${node.textContent}`);
  }
  const seats = [...document.querySelectorAll(".seat")].map((seat) => seat.getBoundingClientRect());
  const apart = (a, b) => Math.abs(a.x - b.x) > a.width - 8 || Math.abs(a.y - b.y) > a.height - 8;
  if (seats.some((a) => seats.some((b) => a !== b && !apart(a, b)))) faults.push("seats overlap");
  return faults;
}"""
READ_THE_OUTBOX = """() => new Promise((resolve) => {
  indexedDB.open("tourney-pad").onsuccess = ({ target }) => {
    target.result.transaction(["outbox", "notes"]).objectStore("outbox").count().onsuccess = () => resolve();
  };
})"""


def _table(tx, event, number):
    return tx.scalars(select(Table).where(Table.event_id == event["id"], Table.number == number)).one()


def slip_url(service, event, table=1):
    """The address in the QR code of a table's slip."""
    with service.db.reading() as tx:
        row = _table(tx, event, table)
        return plain_http(f"{service.url}/umpire/{link_key(row)}")


def call_to_table(service, event, match, table=1):
    with service.db.writing() as tx:
        put_on_table(tx, tx.lock(Match, match["id"]), _table(tx, event, table))


class Pad:
    """Unless it `rules`, it is a device that cannot run Python, which spares each test some seconds."""

    def __init__(self, page, url=None, rules=False):
        self.page = page
        self.root = page.locator("#pad")
        self.panel = page.locator("#panel")
        self.prompt = page.locator("#prompt")
        self.told = page.locator("#told")
        self.saved = page.locator("#saved")
        self.clock = page.locator("#clock")
        self.sheet = page.locator("#sheet")
        if url:
            if not rules:
                page.add_init_script("delete window.Worker")
            page.goto(url)
        self.settle()
        if rules:
            self.expect_to_rule()

    def settle(self):
        """A pad is also ahead or stale while a slow server is still answering, and that is waited out."""
        offline = "#pad:not([data-state=busy])[data-online=false]"
        expect(self.page.locator(f"#pad[data-state=fresh], {offline}")).to_be_visible()

    def expect_to_rule(self):
        expect(self.root).to_have_attribute("data-rules", "device", timeout=40_000)

    def wait_for_the_disk(self):
        """A read of the outbox queues behind every write to it that has begun."""
        self.page.evaluate(READ_THE_OUTBOX)

    def expect_phase(self, phase):
        """One of toss, start, play, tie, over, finished, or none while the table has had no match."""
        expect(self.root).to_have_attribute("data-phase", phase)

    def expect_saved(self):
        expect(self.saved).to_have_text("All saved")
        expect(self.root).to_have_attribute("data-state", "fresh")

    def tap(self, *labels):
        """Tap buttons on the pad itself, by their whole label or a pattern."""
        for label in labels:
            self.root.get_by_role("button", name=label, exact=True).last.click()
            self.settle()

    def more(self, label):
        self.tap("More…")
        self.page.locator("#menu").get_by_role("button", name=label, exact=True).click()
        self.settle()

    def answer(self, *choices, numbers=(), reason=None):
        """Fill in the open form and save it. A choice is its label, or its number among all the choices."""
        for choice in choices:
            picks = self.sheet.locator(".picks label")
            (picks.nth(choice) if isinstance(choice, int) else picks.filter(has_text=choice).first).click()
        for index, number in enumerate(numbers):
            self.sheet.locator("[type=number]").nth(index).fill(str(number))
        if reason:
            self.sheet.get_by_label("Reason").fill(reason)
        self.sheet.locator(".primary").click()
        self.settle()

    def start(self, depth=None):
        """The first seat wins the toss and breaks."""
        self.expect_phase("toss")
        self.tap("Enter the toss")
        self.answer(0)
        self.tap(*[depth] if depth else [], "Start")

    def seat(self, number):
        self.page.locator(f"[data-key=seat-{number}]").click()

    def miss(self, seat=None):
        if seat is not None:
            self.seat(seat)
        self.tap("Nothing pocketed")

    def pot(self, seat=None):
        if seat is not None:
            self.seat(seat)
        self.page.locator("[data-key=pot-0]").click()
        self.settle()

    def stroke(self, *pocketed):
        """Such as `stroke("Blue", "Blue", "Queen")`."""
        for label in pocketed:
            self.panel.locator(".line").get_by_role("button", name=re.compile(f"^{label}")).click()
        self.tap("Record stroke")

    def board(self, winner, left, queen="Nobody"):
        self.page.locator(f"[data-key=answer-{winner}]").click()
        self.tap(str(left))
        self.panel.get_by_role("button", name=queen).click()
        self.settle()

    def match_the_board(self, *left):
        self.more("Match the board")
        self.answer(numbers=left)

    def call_time(self):
        self.more("Call time")
        self.answer()

    def type_result(self, *numbers):
        self.more("Type the result")
        self.answer(numbers=numbers)

    def confirm(self):
        self.tap("Confirm the result")
        self.answer()

    def assert_one_screen(self):
        """Every button is on the screen, uncovered, and at least 48 px each way."""
        expect(self.page.locator(".shield")).to_have_count(0)
        self.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        assert not (faults := self.page.evaluate(LAYOUT_FAULTS)), faults


def logged(service, match):
    return [row["entry"] for row in service.owner().get(f"/matches/{match['id']}/log")["items"]]


def types(service, match):
    return [entry["type"] for entry in logged(service, match)]


def cut_off(pad):
    pad.page.context.set_offline(True)
    expect(pad.root).to_have_attribute("data-online", "false")


def reconnect(pad):
    pad.page.context.set_offline(False)
