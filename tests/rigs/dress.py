"""People at a dress rehearsal. Every page they reach must fit its screen and log no error."""

from playwright.sync_api import expect

from tests.rigs.browser import assert_fits
from tests.rigs.organizer import Organizer


class Person(Organizer):
    """`presses` lists what they have pressed to get from page to page."""

    def __init__(self, page):
        super().__init__(page)
        self.presses, self.errors = [], []
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def press(self, label, within=None):
        super().press(label, within)
        self.presses.append(label)
        self.look()

    def look(self):
        assert_fits(self.page)
        assert self.errors == [], self.page.url

    def agree_to(self, label):
        """A button that asks first."""
        self.page.get_by_role("button", name=label).first.click()
        self.press("Yes, go ahead", self.page.locator("#confirm"))

    def switch_to(self, competition):
        self.press(competition, self.page.get_by_role("navigation", name="Competitions"))

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).first.click()

    def row(self, words):
        return self.page.locator("main li", has_text=words).first

    def prints(self, label, within=None):
        link = (within or self.page.locator("main")).get_by_role("link", name=label).first
        expect(link).to_be_visible()
        self.presses.append(label)
        return self.pdf(link)

    def imports(self, pasted):
        self.press("Import a sheet")
        self.fill({"Or paste a list": pasted})
        self.press("Preview")


def only_event(api):
    [event] = api.get("/events")["items"]
    return api.get(f"/events/{event['id']}/competitions")["items"]


def entries_of(api, competition):
    return {entry["id"]: entry for entry in api.get(f"/competitions/{competition['id']}/entries")["items"]}
