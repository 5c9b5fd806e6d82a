import re
from typing import Annotated

import pytest
from msgspec import UNSET, Meta, UnsetType

from engine.refusals import Impossible
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, new_competition, new_event
from tourney.text.money import Currency, format_money, parse_money
from tourney.web.forms import read_form
from tourney.web.shapes import Input, Line, Name
from tourney.web.visit import local_path


class Person(Input):
    name: Name


class Squad(Input):
    people: list[Person] = []
    note: Line | UnsetType = UNSET
    seed: int | None = 7
    tables: Annotated[int, Meta(le=9)] = 1
    paid: bool = False


def test_a_blank_means_what_its_field_can_hold():
    typed = {"note": [""], "seed": [" "], "tables": [""], "paid": ["false", "true"], "_csrf": ["x"]}
    assert read_form(typed, Squad, {}) == Squad(note="", seed=None, tables=1, paid=True)


def test_numbered_fields_make_a_list_in_order():
    typed = {f"people.{number}.name": [f" P{number} "] for number in (10, 2, 1)}
    assert [person.name for person in read_form(typed, Squad, {}).people] == ["P1", "P2", "P10"]


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"people.0.name": ["A"], "people.1.name": [""]}, "people.1.name", "missing"),
        ({"tables": ["two"]}, "tables", "whole number"),
        ({"tables": ["10"]}, "tables", "The most is 9"),
    ],
)
def test_a_refusal_names_its_field(typed, field, words):
    with pytest.raises(Impossible, match=words) as refusal:
        read_form(typed, Squad, {})
    assert refusal.value.field == field


def test_a_form_sends_nobody_to_another_site():
    targets = ["/manage?a=1", "//example.test", "/\\example.test", "https://example.test", "/a\nb", None]
    assert list(filter(None, map(local_path, targets))) == ["/manage?a=1"]


def test_money_is_read_and_written_as_people_do():
    assert [parse_money(text, Currency.of("INR"), "fee") for text in ("40", " 40.5", "1,00,000")] == [
        4000,
        4050,
        10_000_000,
    ]
    assert [
        format_money(4000, Currency.of("INR")),
        format_money(4050, Currency.of("USD")),
        format_money(40, Currency.of("JPY")),
    ] == [
        "₹40",
        "$40.50",
        "¥40",
    ]
    for text in ("", "forty", "-1", "40.001", "40,50", "NaN", "1e400"):
        with pytest.raises(Impossible, match="not an amount"):
            parse_money(text, Currency.of("INR"), "fee")


@sqlite_only
def test_a_form_from_another_site_changes_nothing(service, api):
    [match] = draw(api, new_competition(api, entries=2))
    organizer, page = signed_in(service), f"/manage/matches/{match['id']}"
    organizer.open(page)

    organizer.submit(f"{page}/result", {"_csrf": "guess", "left.0": 1, "left.1": 2}, expect=403)
    forged = organizer.http.post(
        f"/api/v1/matches/{match['id']}/log", json={"id": "1", "after": 0, "type": "toss"}
    )

    assert forged.status_code == 403
    assert api.get(f"/matches/{match['id']}")["seq"] == 0


@sqlite_only
@pytest.mark.parametrize("language", ["en", "hi"])
def test_an_error_names_the_field_by_its_label_in_the_readers_language(service, api, language):
    organizer, page = signed_in(service), f"/manage/events/{new_event(api)['id']}/floor"
    organizer.http.headers["Accept-Language"] = language
    organizer.open(page)
    [label] = re.findall(r'<label for="field-rest_minutes">(.*?)<', organizer.page.text)

    text = organizer.submit(page, {"rest_minutes": "9999"}, 400)

    assert text.count(f"“{label}”") == 2 and "Rest minutes" not in text
