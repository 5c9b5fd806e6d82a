"""Who is the same person, and how two of one name are told apart."""

import pytest

from tests.entries.test_entries import SINGLES, add
from tests.entries.test_import import entries, imported, preview
from tests.floor.halls import calls
from tests.rigs.people import signed_in
from tests.rigs.stories import draw, new_competition, new_event
from tourney.entries.names import names_its_players


@pytest.fixture
def event(api):
    return new_event(api)


@pytest.fixture
def octa(api, event):
    return new_competition(api, event)


@pytest.fixture
def singles(api, event):
    return new_competition(api, event, **SINGLES)


def people(api, name):
    return api.get("/players", q=name)["items"]


def shown(api, competition):
    return [entry["shown_as"] for entry in entries(api, competition)]


def test_an_imported_name_from_another_competition_is_that_person_unless_a_detail_differs(api, octa, singles):
    add(api, octa, "Arjun", {"name": "Diya", "phone": "9000000101"})

    sheet = preview(api, singles, "Name,Phone\nArjun,9000000102\nDiya,9000000103\n")
    done = api.post(f"/imports/{sheet['id']}/confirmation")

    assert (sheet["matched_names"], len(people(api, "Arjun")), len(people(api, "Diya"))) == (["Arjun"], 1, 2)
    assert [one["row"] for one in done["warnings"] if "two people" in one["reason"]] == [3]


def test_the_preview_lets_the_organizer_keep_names_apart(service, api, octa, singles):
    add(api, octa, "Arjun", "Diya")
    sheet = preview(api, singles, "Name,Club\nArjun,")
    owner, page = signed_in(service), f"/manage/imports/{sheet['id']}"

    assert "1 name is also in another competition" in owner.open(page)
    owner.submit(f"{page}/choices", {"match_names": "false"})
    owner.submit(f"{page}/confirmation")

    assert len(people(api, "Arjun")) == 2


def test_a_name_that_could_be_either_of_two_is_held_until_a_detail_says_which(api, octa, singles):
    add(api, octa, {"name": "Rahul", "club": "Bihar"}, "Om")
    kerala = add(api, octa, {"name": "Rahul", "club": "Kerala"}, "Ira")["players"][0]

    assert "which this is" in preview(api, singles, "Name,Club\nRahul,\n")["held"][0]["reason"]
    imported(api, singles, "Name,Club\nRahul,Kerala\n")

    assert entries(api, singles)[0]["players"] == [kerala]


def test_a_name_alone_does_not_take_the_player_whose_phone_a_later_row_has(api, octa, singles):
    known = add(api, octa, {"name": "Rahul", "phone": "9000000101"}, "Om")["players"][0]

    imported(api, singles, "Name,Phone\nRahul,\nRahul,9000000101\n")

    assert [entry["players"] == [known] for entry in entries(api, singles)] == [False, True]


def test_the_desk_adds_a_name_from_another_competition_as_that_person_unless_it_says_otherwise(
    service, api, event, octa, singles
):
    add(api, octa, "Arjun", "Diya")
    desk, page = signed_in(service, "desk", event), f"/manage/competitions/{singles['id']}/entries"
    desk.open(page)

    assert "also plays in Octa Carrom" in desk.submit(page, {"players.0.name": "arjun"})
    desk.submit(page, {"players.0.name": "Diya", "namesakes": "true"})

    assert (len(people(api, "Arjun")), len(people(api, "Diya"))) == (1, 2)


def test_a_stranger_does_not_become_a_player_by_a_name_and_a_birth_date(service, api, octa, singles):
    asha = {"name": "Asha", "born_on": "2001-09-30"}
    add(api, octa, asha, "Om")

    service.api().post(f"/competitions/{singles['id']}/applications", {"players": [asha]})

    assert len(people(api, "Asha")) == 2


def test_a_changed_sheet_says_when_it_gives_two_records_the_same_phone(api, octa, singles):
    imported(api, singles, "Name,Phone\nArjun,\n")
    add(api, octa, {"name": "Arjun", "phone": "9000000101"}, "Om")

    assert "listed twice" in preview(api, singles, "Name,Phone\nArjun,9000000101\n")["warnings"][0]["reason"]


def test_a_returning_player_is_known_by_birth_date_and_takes_the_new_club_until_an_undo(api, singles):
    aldo = {"name": "Aldo Fiorenzi", "born_on": "1980-03-25", "club": "Steinbach"}
    add(api, new_competition(api, **SINGLES), aldo)

    done = imported(api, singles, "Name,Date of birth,Club\nAldo Fiorenzi,1980-03-25,Bihar\n")
    assert [one["club"] for one in people(api, "Aldo")] == ["Bihar"]
    api.post(f"/imports/{done['id']}/undo")
    assert [one["club"] for one in people(api, "Aldo")] == ["Steinbach"]


def test_a_merge_keeps_the_club_of_the_later_event(api):
    later, earlier = (
        add(
            api,
            new_competition(api, new_event(api, starts_on=day), **SINGLES),
            {"name": "Aldo", "club": club},
        )
        for day, club in (("2027-01-10", "Bihar"), ("2025-01-10", "Steinbach"))
    )

    merged = api.post(
        f"/players/{earlier['players'][0]['id']}/merge", {"duplicate": later["players"][0]["id"]}
    )

    assert merged["club"] == "Bihar"


def test_a_merged_player_who_is_on_two_tables_loses_the_later_call(service, api, event):
    called, arjuns = [], []
    for rival in ("Om", "Ira"):
        own = new_competition(api, event, **SINGLES)
        arjuns.append(add(api, own, "Arjun")["players"][0]["id"])
        add(api, own, rival)
        called.append(draw(api, own)[0]["id"])
        api.post(f"/matches/{called[-1]}/call")
        service.clock.advance(minutes=1)

    api.post(f"/players/{arjuns[1]}/merge", {"duplicate": arjuns[0]})

    assert list(calls(api, event)) == called[:1]


def test_a_substitute_is_the_events_player_of_that_name_and_a_rivals_name_is_a_question(api, octa, singles):
    free = add(api, singles, "Jaya")["players"][0]
    team = add(api, octa, "Asha", "Om")
    add(api, octa, "Karthik S", "Ira", name="Maniacs")
    path, (asha, om) = f"/entries/{team['id']}/substitutions", (one["id"] for one in team["players"])

    assert api.post(path, {"leaving": asha, "joining": {"name": "Jaya"}})["joining"]["id"] == free["id"]
    assert (
        "Maniacs" in api.post(path, {"leaving": om, "joining": {"name": "Karthik S"}}, expect=409)["detail"]
    )
    api.post(path, {"leaving": om, "joining": {"name": "Karthik S", "namesake": True}})
    assert api.post(path, {"leaving": free["id"], "joining": {"name": "Asha"}})["joining"]["id"] == asha


def test_namesakes_are_shown_by_club_or_nation_and_a_sorted_sheet_does_not_swap_them(api, singles):
    add(api, singles, {"name": "Om", "nation": "IND"})
    add(api, singles, {"name": "Om", "nation": "LKA"})
    imported(api, singles, "Name,Club\nGhufran,Bihar\nGhufran,Kerala\n")

    assert shown(api, singles) == ["Om (IND)", "Om (LKA)", "Ghufran (Bihar)", "Ghufran (Kerala)"]
    assert preview(api, singles, "Name,Club\nGhufran,Kerala\nGhufran,Bihar\n")["changed"] == []
    api.delete(f"/entries/{entries(api, singles)[0]['id']}")
    assert shown(api, singles)[0] == "Om"


def test_a_namesakes_mark_does_not_make_its_name_a_teams():
    assert names_its_players("Rahul Kumar (2)", ["Rahul Kumar"])
    assert not names_its_players("Rahul Kumar XI", ["Rahul Kumar"])


def test_the_preview_shows_what_categories_need_and_warns_of_what_is_missing(service, api, singles):
    api.put(f"/competitions/{singles['id']}/eligibility", {"categories": ["women", "juniors"]})

    sheet = preview(api, singles, "Name,Sex,Date of birth\nAsha,F,2011-03-25\nOm,M,\n")

    assert [(one["row"], "no birth date" in one["reason"]) for one in sheet["warnings"]] == [(3, True)]
    assert "Female · 2011-03-25" in signed_in(service).open(f"/manage/imports/{sheet['id']}")


def test_an_import_says_all_it_did_and_that_late_entries_have_no_match(service, api, singles):
    imported(api, singles, "Name,Club\nAsha,Pune\nOm,Pune\nIra,Pune\n")
    draw(api, singles)
    sheet = preview(api, singles, "Name,Club\nAsha,Goa\nOm,Pune\nTej,Pune\n")
    api.post(f"/imports/{sheet['id']}/confirmation", {"withdraw": [sheet["gone"][0]["entry"]]})

    said = signed_in(service).open(f"/manage/imports/{sheet['id']}")

    assert "Added 1 entry. Changed 1 entry. Withdrew 1 entry." in said and "no match yet" in said
