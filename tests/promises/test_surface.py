from copy import deepcopy

import click
import msgspec
import pytest

from tests.promises.breaches import breaches
from tests.promises.keep import RELEASES
from tests.promises.surface import commands, described, recorded, surface


@pytest.fixture(scope="module")
def today():
    return surface()


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_nothing_that_was_promised_is_removed_or_changed(today, release):
    assert breaches(recorded(release), today) == []


@pytest.mark.parametrize(
    ("section", "old", "new", "complaint"),
    [
        ("tourney serve", "--port", {}, "tourney serve: --port is gone"),
        ("#MatchView", "seq!", {}, "GET /api/v1/matches/{}: answer.seq is gone"),
        ("#MatchView", "seq!", {"seq!": ["string"]}, "answer.items[].seq is no longer integer"),
        ("#MatchView", "seq!", {"seq!": ["integer", "null"]}, "answer.seq may now be null"),
        ("#NewEvent", None, {"city!": ["string"]}, "POST /api/v1/events: body.city is now required"),
        ("#NewEvent", "venue", {"venue!": ["string", "=''"]}, "body.venue is now required"),
        ("#NewPayment", "method", {"method": ['"cash"', "='cash'"]}, 'body.method is no longer "bank"'),
        ("#StrokeLogEntry", "queen", {}, 'body<"stroke">.queen is gone'),
        ("format knockout", "third_place", {}, "third_place is gone"),
        ("#NewEvent", None, {"city": ["string"]}, None),
        ("#NewEvent", None, {"city": ["object"], "city.name!": ["string"]}, None),
        ("#MatchView", None, {"umpire!": ["string"]}, None),
    ],
)
def test_a_change_is_a_breach_and_an_addition_is_not(today, section, old, new, complaint):
    later = today | {section: {path: kinds for path, kinds in today[section].items() if path != old} | new}

    found = breaches(today, later)

    assert any(complaint in line for line in found) if complaint else not found


def test_a_route_may_come_but_not_go_and_a_shape_may_be_renamed(today):
    fewer = {name: parts for name, parts in today.items() if name != "POST /api/v1/judge"}
    renamed = deepcopy(today)
    renamed["#Fest"] = renamed.pop("#NewEvent")
    renamed["POST /api/v1/events"]["body!"] = ["#Fest"]

    assert breaches(today, fewer) == ["POST /api/v1/judge is gone"]
    assert breaches(fewer, today) == breaches(today, renamed) == []


def test_signatures_fields_and_flags_are_read_from_the_code():
    def changes(before, after):
        return breaches(dict(described("it", before)), dict(described("it", after)))

    def struct(*fields):
        return msgspec.defstruct("Toss", [("seat", int), *fields])

    def shoot(place: float, power: float = 1) -> int: ...
    def wider(place: float | None, power: float = 1, spin: float = 0) -> int: ...
    def swapped(power: float, place: float) -> str: ...

    assert changes(shoot, wider) == changes(struct(), struct(("winner", int, 0))) == []
    assert changes(shoot, swapped) == [
        "it: place is no longer @0",
        "it: power is no longer =1 or @1",
        "it: returns is no longer int",
        "it: power is now required",
    ]
    assert changes(struct(("winner", int)), struct()) == ["it: winner is gone"]
    assert changes(struct(), struct(("winner", int))) == ["it: winner is now required"]

    plain = dict(commands(click.Command("it"), "it"))
    strict = dict(commands(click.Command("it", params=[click.Option(["--seed"], required=True)]), "it"))
    assert breaches(plain, strict) == ["it: --seed is now required"]
    assert breaches(strict, plain) == ["it: --seed is gone"]
