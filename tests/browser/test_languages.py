import pytest
from playwright.sync_api import expect

from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.pad import Pad, call_to_table, slip_url
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, new_competition, new_event

pytestmark = [sqlite_only, pytest.mark.slow]

# The first text that holds these words, as the eye meets its digits from left to right.
DIGITS_AS_SEEN = """(root, words) => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(words));
  const start = walker.currentNode.data.indexOf(words);
  return [...words].map((letter, at) => {
    const range = new Range();
    range.setStart(walker.currentNode, start + at);
    range.setEnd(walker.currentNode, start + at + 1);
    return [range.getBoundingClientRect().x, letter];
  }).sort(([a], [b]) => a - b).map(([, letter]) => letter).join("");
}"""


def layout(page):
    """How far from the middle of the board the seats, the pockets and the arrow's head are."""
    return page.locator(".plan").evaluate("""(plan) => {
      const middle = (node) => {
        const box = node.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
      };
      const centre = middle(plan);
      return [...plan.querySelectorAll(".seat, .pocket, .direction polygon")]
        .flatMap((node) => middle(node).map((part, axis) => (part - centre[axis]) / plan.clientHeight));
    }""")


def test_arabic_turns_the_page_but_neither_the_board_nor_a_score(service, api, open_page):
    event = new_event(api)
    [heat] = draw(api, new_competition(api, event, entries=4))
    call_to_table(service, event, heat)
    page = open_page("tablet")
    pad = Pad(page, slip_url(service, event))
    pad.start()
    pad.pot()
    english, told = layout(page), pad.told.inner_text()

    pad.tap("More…")
    page.get_by_role("link", name="العربية").click()
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    pad.settle()
    expect(pad.told).not_to_have_text(told)
    assert len(english) == 2 * (8 + 8 + 1)
    assert layout(page) == pytest.approx(english, abs=0.03)
    pad.assert_one_screen()
    assert_accessible(page)

    # The slip's code is scanned again, and the browser's kept copy is the Arabic one.
    page.goto("about:blank")
    page.goto(slip_url(service, event))
    expect(page.locator("html")).to_have_attribute("dir", "rtl")

    stage = {"format": "knockout"}
    [final] = draw(api, new_competition(api, event, name="Singles", entries=2, rules="icf", stages=[stage]))
    log(api, final, "result", games=[[25, 18], [25, 9]])
    page.goto(plain_http(f"{service.url}/m/{final['id']}"))
    for score in ("25–18", "25–9"):
        assert page.locator("main").evaluate(DIGITS_AS_SEEN, score) == score
    assert_fits(page)
