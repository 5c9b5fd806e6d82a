"""An organizer at a browser, who gets everywhere by what the pages offer."""

import re

from playwright.sync_api import expect

from tests.rigs.browser import HOST, plain_http
from tests.rigs.paper import qr_codes


class Organizer:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(60_000)

    def join(self, welcome):
        """Make the first account, from what the server printed."""
        self.page.goto(plain_http(re.search(r"http\S+/join/\S+", welcome)[0]))
        self.fill({"Your name": "Asha", "User name": "asha", "Password": "pocket the queen"})
        self.press("Create the account")

    def fill(self, typed):
        for label, text in typed.items():
            self.page.get_by_label(label).filter(visible=True).first.fill(str(text))

    def press(self, label, within=None):
        """A button or a link that leads to another page."""
        root = within or self.page.locator("main")
        control = root.get_by_role("button", name=label).or_(root.get_by_role("link", name=label))
        with self.page.expect_navigation():
            control.first.click()

    def tab(self, label):
        self.press(label, self.page.get_by_role("navigation", name="Sections"))

    def sees(self, words):
        expect(self.page.locator("main")).to_contain_text(words, timeout=20_000)

    def pdf(self, link):
        """What a link on this page prints."""
        url = link.evaluate("link => link.href")
        cookies = "; ".join(f"{one['name']}={one['value']}" for one in self.page.context.cookies())
        host = re.search(r"//([^/]+)", url)[1]
        answer = self.page.request.get(
            url.replace(HOST, "127.0.0.1"), headers={"Cookie": cookies, "Host": host}, timeout=120_000
        )
        assert answer.headers["content-type"] == "application/pdf", answer.text()[:500]
        return answer.body()

    def printout(self, name):
        self.tab("Print")
        return self.pdf(self.page.locator(f"a[href*='{name}.pdf']").first)

    def slips(self):
        """Each table's umpire link, scanned from the printed slips."""
        return [code for page in qr_codes(self.printout("slips")) for code in page]

    def call_next(self):
        self.tab("Home")
        self.page.get_by_role("button", name="Call the next").first.click()

    def card(self, title):
        self.tab("Matches")
        return self.page.locator(
            ".match-card", has=self.page.get_by_role("link", name=title, exact=True)
        ).first

    def type_result(self, title, *numbers):
        self.press("Enter the result", self.card(title))
        boxes = self.page.locator(".result-fields input")
        for index, number in enumerate(numbers[: boxes.count()]):
            boxes.nth(index).fill(str(number))
        self.press("Save the result")
        self.sees("is saved")
