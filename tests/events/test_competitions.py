"""Competitions and their stages."""

import re

import httpx

from engine.formats import FORMATS
from engine.match import PRESETS
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, new_competition, new_event
from tourney.events.competitions import mark_drawn
from tourney.events.tables import Competition

GROUPS = {"format": "round_robin", "groups": 2, "qualify": 2, "match": {"games": 1}}
FINAL = {"format": "knockout"}


def groups_and_final(api):
    return new_competition(api, rules="icf", team_size=1, stages=[GROUPS, FINAL])


def draw_stage(service, competition, number):
    with service.db.writing() as tx:
        mark_drawn(tx, tx.lock(Competition, competition["id"]).stages[number - 1], True)


def stage_pages(owner, competition):
    owner.open(f"/manage/competitions/{competition['id']}/settings")
    return re.findall(r'href="(/manage/stages/\w+)"', owner.page.text)


@sqlite_only
def test_a_stage_that_cannot_be_played_is_refused_by_its_field(api):
    event = new_event(api)
    for rules, stage, field in [
        ("icf", {"format": "heats"}, "format"),
        ("icf", {"format": "ladder"}, "format"),
        ("icf", {"format": "knockout", "rounds": 3}, "rounds"),
        ("icf", {"format": "knockout", "match": {"games": 2}}, "games"),
        ("icf", {"format": "knockout", "tie": {"rubbers": []}}, "tie.rubbers"),
        ("icf", {"format": "knockout", "tie": {"appearances": 1}}, "team_size"),
        ("icf", FINAL | {"options": {"queen_points": 4}, "match": {"queen_points": 5}}, "queen_points"),
        ("octa", {"format": "knockout", "tie": {}}, "tie"),
        ("octa", {"format": "heats", "options": {"cookies": 99}}, "cookies"),
    ]:
        body = {"name": "Open", "rules": rules, "team_size": 2, "stages": [stage]}

        assert api.post(f"/events/{event['id']}/competitions", body, expect=400)["field"] == field
    assert api.get(f"/events/{event['id']}/competitions")["items"] == []


def test_a_drawn_stage_keeps_only_what_its_draw_was_built_on(service, api):
    competition = groups_and_final(api)
    path = f"/competitions/{competition['id']}"
    draw_stage(service, competition, 1)

    for fixed in [GROUPS | {"groups": 4}, GROUPS | {"rules": "classic"}, FINAL]:
        api.patch(path, {"stages": [fixed, FINAL]}, expect=409)
    free = GROUPS | {"qualify": 1, "match": {"games": 1, "target": 21}}
    api.patch(path, {"stages": [free, {"format": "double_elimination"}]})

    history = [line["text"] for line in api.get(f"/events/{competition['event']}/history")["items"]]
    assert "Octa Carrom, stage 1: changed “Points to win a game” from 25 to 21." in history
    draw_stage(service, competition, 2)
    api.patch(path, {"stages": [free]}, expect=409)
    api.patch(path, {"stages": [free | {"qualify": 2}, {"format": "double_elimination"}]}, expect=409)


@sqlite_only
def test_an_option_sent_as_text_is_kept_as_its_value(api):
    stage = FINAL | {"third_place": "true", "match": {"games": "5"}, "options": {"stroke_seconds": "off"}}

    [kept] = new_competition(api, rules="icf", stages=[stage])["stages"]

    assert (kept["third_place"], kept["match"], kept["options"]) == (
        True,
        {"games": 5},
        {"stroke_seconds": None},
    )


@sqlite_only
def test_colours_are_taken_only_where_sides_keep_one(api):
    colours = ["pink", "green", "yellow", "black"]
    icf = groups_and_final(api)

    assert icf["colours"] is None
    assert api.patch(f"/competitions/{icf['id']}", {"colours": colours}, expect=400)["field"] == "colours"
    assert new_competition(api, colours=colours)["colours"] == colours


@sqlite_only
def test_the_description_of_a_stage_names_every_option(service):
    shapes = httpx.get(f"{service.url}/api/openapi.json").json()["components"]["schemas"]

    stage = shapes["NewCompetition"]["properties"]["stages"]["items"]["properties"]

    assert {one.key for format in FORMATS.values() for one in format().describe()} < set(stage)
    assert stage["match"]["properties"]["boards"]["type"] == ["integer", "null"]


@sqlite_only
def test_a_drawn_bracket_keeps_the_stage_that_it_stops_for(service, api):
    competition = new_competition(api, rules="icf", stages=[FINAL | {"qualify": 2}, FINAL])
    draw_stage(service, competition, 1)
    owner = signed_in(service)
    _first, second = stage_pages(owner, competition)

    api.patch(f"/competitions/{competition['id']}", {"stages": [FINAL | {"qualify": 4}, FINAL]}, expect=409)
    api.patch(f"/competitions/{competition['id']}", {"stages": [FINAL | {"qualify": 2}]}, expect=409)
    assert "Take the draw back first" in owner.submit(f"{second}/removal", expect=409)


@sqlite_only
def test_a_swiss_keeps_the_rounds_that_have_been_drawn(api):
    swiss = {"format": "swiss", "rounds": 3, "match": {"games": 1}}
    competition = new_competition(api, entries=4, rules="icf", stages=[swiss])
    for match in draw(api, competition):
        log(api, match, "result", games=[[25, 3]])
    draw(api, competition)
    path = f"/competitions/{competition['id']}"

    assert api.patch(path, {"stages": [swiss | {"rounds": 1}]}, expect=409)["field"] == "rounds"
    api.patch(path, {"stages": [swiss | {"rounds": 2}]})


@sqlite_only
def test_one_form_sets_up_a_swiss_and_its_final(service, api):
    owner = signed_in(service)
    owner.open("/manage")
    typed = {"name": "Club", "preset": "timed_club", "icf.format": "swiss", "icf.swiss.rounds": "7"}
    typed |= {"icf.swiss.final": "icf_final", "icf.swiss.qualify": "2"}

    owner.submit("/manage/new-event", typed | {"icf.swiss.rounds": "0"}, expect=400)
    assert 'name="icf.swiss.rounds" aria-invalid="true"' in owner.page.text
    owner.submit("/manage/new-event", typed)

    [event] = api.get("/events")["items"]
    [singles] = api.get(f"/events/{event['id']}/competitions")["items"]
    swiss, final = singles["stages"]
    assert (swiss["rounds"], swiss["qualify"], swiss["match"]) == (7, 2, {"games": 1, "minutes": 45})
    assert (final["format"], final["match"]) == ("knockout", {"boards": None})


def test_entries_fix_the_team_size_and_keep_a_competition_from_being_deleted(api):
    entered, empty = new_competition(api, entries=1), new_competition(api)

    api.patch(f"/competitions/{entered['id']}", {"team_size": 3}, expect=409)
    api.delete(f"/competitions/{entered['id']}", expect=409)
    assert api.patch(f"/competitions/{entered['id']}", {"team_size": 2, "fee": 5000})["fee"] == 5000
    api.delete(f"/competitions/{empty['id']}")
    api.get(f"/competitions/{empty['id']}", expect=404)


def test_removing_a_stage_closes_the_gap_but_never_leaves_none(service, api):
    competition = groups_and_final(api)
    owner = signed_in(service)
    first, second = stage_pages(owner, competition)
    token = {"_csrf": re.search(r'name="_csrf" value="(\w+)"', owner.page.text)[1]}

    owner.submit(f"{first}/removal")

    assert "Stage 1" in owner.open(second)
    assert owner.http.post(f"{second}/removal", data=token).status_code == 409
    assert [stage["format"] for stage in api.get(f"/competitions/{competition['id']}")["stages"]] == [
        "knockout"
    ]


@sqlite_only
def test_a_drawn_stages_form_changes_what_it_sends_and_keeps_the_rest(service, api):
    competition = groups_and_final(api)
    draw_stage(service, competition, 1)
    owner = signed_in(service)
    page = stage_pages(owner, competition)[0]
    owner.open(page)
    typed = {
        "match.icf.boards": "",
        "format.round_robin.tiebreaks.0": "",
        "format.round_robin.tiebreaks.1": "wins",
    }

    owner.submit(page, typed | {"match.icf.games": "2"}, expect=400)
    assert re.search(r'name="match.icf.games" aria-invalid="true"', owner.page.text)
    owner.submit(page, typed)

    stage = api.get(f"/competitions/{competition['id']}")["stages"][0]
    assert (stage["groups"], stage["tiebreaks"], stage["match"]) == (
        2,
        ["wins"],
        {"games": 1, "boards": None},
    )


@sqlite_only
def test_every_preset_starts_a_competition(service, api):
    event = new_event(api)
    action = f"/manage/events/{event['id']}/new-competition"
    owner = signed_in(service)
    for preset in PRESETS:
        owner.open(action)
        owner.submit(action, {"preset": preset, "fee": "12.50"})

    made = api.get(f"/events/{event['id']}/competitions")["items"]
    assert [(one["name"], one["rules"], one["fee"], one["stages"][0]["match"]) for one in made] == [
        (preset.title, preset.rules, 1250, preset.match) for preset in PRESETS.values()
    ]


def test_the_first_form_can_set_up_team_ties_and_finals_from_the_table(service, api):
    owner = signed_in(service)
    owner.open("/manage/new-event")
    typed = {"name": "States", "preset": "icf", "icf.team_size": "4", "icf.has_ties": "true"}
    typed |= {"icf.format": "swiss", "icf.swiss.final": "icf", "icf.swiss.qualify": "4"}

    owner.submit("/manage/new-event", typed | {"icf.swiss.from_table": "true"})

    [event] = api.get("/events")["items"]
    [teams] = api.get(f"/events/{event['id']}/competitions")["items"]
    assert [(one["format"], len(one["tie"]["rubbers"])) for one in teams["stages"]] == [
        ("swiss", 3),
        ("finals", 3),
    ]
