"""Age, sex, clubs and nations."""

import pytest

from tests.entries.sheets import read
from tests.entries.test_import import KNOCKOUT, entries, imported, preview
from tests.rigs.paper import page_texts
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition

SHEET = """Name,Gender,Date of birth,Country,Club,Seed
Asha Rao,Female,30/09/2010,India,Pune,3
Om Shah,M,2/1/1960,IND,Pune,1
Ira Weber,w,5 Mar 1990,GER,Berlin,2
Nimal Silva,male,2012-04-03,Sri Lanka,Kandy,4
"""


def test_a_sheet_gives_birth_dates_sexes_and_nations_however_they_are_written():
    people = [
        (one.players[0].born_on, one.players[0].sex, one.players[0].nation) for one in read(SHEET).entries
    ]

    assert people == [
        ("2010-09-30", "F", "IND"),
        ("1960-01-02", "M", "IND"),
        ("1990-03-05", "F", "DEU"),
        ("2012-04-03", "M", "LKA"),
    ]
    assert "month first" in " ".join(read("Name,DOB\nAsha,3/4/2010").notes)
    assert read("Name,DOB\nAsha,3/4/2010\nOm,3/30/2010").entries[0].players[0].born_on == "2010-03-04"
    assert read("Name,DOB\nAsha,37164").entries[0].players[0].born_on == "2001-09-30"
    assert "“Narnia” was not understood" in str(read("Name,Nation\nAsha,Narnia"))


def test_only_a_plain_yes_is_consent_to_be_named():
    answers = {"Yes": "yes", "I agree": "yes", "Sì": "yes", "": None, "I do not agree": "no", "Ask me": "no"}
    rows = "".join(f"Asha {letter}x,{answer}\n" for letter, answer in zip("BCDEFG", answers, strict=True))

    entries = read("Name,Consent to be named\n" + rows).entries

    assert [entry.players[0].consent for entry in entries] == [*answers.values()]


@pytest.mark.parametrize(
    ("rules", "held", "cause"),
    [
        ({"oldest": 16, "age_on": "2027-09-29"}, [3, 4], "outside the ages"),
        ({"oldest": 16, "age_on": "2027-09-30"}, [2, 3, 4], "outside the ages"),
        ({"sex": "F"}, [3, 5], "for women"),
        ({"most_from_a_club": 1}, [3], "Pune already has"),
        ({"most_from_a_nation": 1}, [3], "IND already has"),
    ],
)
def test_a_row_that_does_not_qualify_is_held_with_the_reason(api, rules, held, cause):
    alone = new_competition(api, team_size=1, **KNOCKOUT)
    api.put(f"/competitions/{alone['id']}/eligibility", rules)

    found = preview(api, alone, SHEET)["held"]

    assert [one["row"] for one in found] == held
    assert cause in found[0]["reason"]


@sqlite_only
def test_the_form_asks_only_what_is_needed_and_an_entry_that_does_not_qualify_waits(service, api):
    mixed, visitor, owner = new_competition(api, **KNOCKOUT), service.visitor(), signed_in(service)
    form = f"/c/{mixed['id']}/enter"
    assert "Sex" not in visitor.open(form)
    owner.open(f"/manage/competitions/{mixed['id']}/registration")
    owner.submit(f"/manage/competitions/{mixed['id']}/eligibility", {"sex": "mixed"})
    assert "Sex" in visitor.open(form)
    assert "Birth date" not in visitor.text

    typed = {"players.0.name": "Asha", "players.0.sex": "F", "players.1.name": "Ira", "players.1.sex": "F"}
    assert "needs a woman and a man" in visitor.submit(form, typed)

    assert [one["status"] for one in entries(api, mixed)] == ["pending"]
    assert entries(service.api(), mixed) == []


@sqlite_only
def test_standings_and_certificates_come_by_category(service, api):
    alone = new_competition(api, team_size=1, **KNOCKOUT)
    here = f"/competitions/{alone['id']}"
    api.put(
        f"{here}/eligibility",
        {"categories": ["women", "juniors", "veterans", "nations"], "age_on": "2027-01-01"},
    )
    imported(api, alone, SHEET)
    draw(api, alone)
    while ready := matches(api, alone, "ready"):
        log(api, ready[0], "result", places=[1, 2])

    found = {
        one["key"]: [(row["rank"], row["name"]) for row in one["items"]]
        for one in service.api().get(f"{here}/categories")["items"]
    }

    assert found == {
        "women": [(1, "Ira Weber"), (2, "Asha Rao")],
        "juniors": [(1, "Asha Rao"), (1, "Nimal Silva")],
        "veterans": [(1, "Om Shah")],
        "nations": [(1, "India"), (2, "Germany"), (3, "Sri Lanka")],
    }
    assert "Veterans" in service.visitor().open(f"/c/{alone['id']}/standings")
    assert sum("Women" in page for page in page_texts(api.get(f"{here}/certificates.pdf"))) == 2
