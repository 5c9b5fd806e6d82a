import pytest

from engine.rules import RULE_SETS
from tests.rigs.service import sqlite_only
from tests.rigs.stories import new_competition


@sqlite_only
def test_each_rule_book_shows_every_rule_of_the_engine_with_house_decisions_marked(service):
    reader = service.visitor()

    assert all(rules.title in reader.open("/rules") for rules in RULE_SETS.values())
    for name, rules in RULE_SETS.items():
        text = reader.open(f"/rules/{name}")
        assert [rule.id for rule in rules.rules if f"{rule.text} {rule.source}" not in text] == []
    assert "Rule 8.2, house decision" in reader.open("/rules/octa")
    assert "Pushed the striker Law 11, 33" in reader.open("/rules/icf")
    reader.open("/rules/pool", expect=404)


def test_a_competition_shows_the_options_of_each_stage(service, api):
    stages = [
        {"format": "knockout", "match": {"games": 1, "target": 29}, "qualify": 2},
        {"format": "knockout", "rules": "freestyle", "options": {"queen_value": 30}},
    ]
    competition = new_competition(api, rules="icf", team_size=1, stages=stages)

    text = service.visitor().open(f"/c/{competition['id']}/rules")
    in_force = service.api().get(f"/competitions/{competition['id']}/rules")

    assert "A game goes to 29 points" in text
    assert "Points for the queen (changed by the organizers) 30" in text
    assert "Entries that go on 2" in text
    assert "Change sides in the deciding game" not in text
    assert [book["name"] for book in in_force["books"]] == ["icf", "freestyle"]


@sqlite_only
def test_what_if_rules_on_a_stroke_or_says_why_it_cannot_happen(service):
    reader = service.visitor()
    last_man = "/what-if?rules=icf&left.0=1&left.1=5&pocketed.0=1&pocketed.1=0"

    text = reader.open(f"{last_man}&queen=0&also=striker")
    assert "Black wins the board by 1 point." in text
    assert "End-game case 1, house decision" in text
    assert "Put 2 white men back" in reader.open(
        f"{last_man}&queen=0&also=striker&options.last_man_with_foul=play_on"
    )
    assert "That cannot happen. The queen is already down" in reader.open(f"{last_man}&queen=0&also=queen")
    assert "That cannot happen." in reader.open(f"{last_man}&left.2={10**30}")
    reader.open("/what-if?left.0=many", expect=400)


@sqlite_only
def test_the_api_judges_for_anyone_as_the_command_does(service):
    stranger = service.api()
    question = {"rules": "icf", "position": {"left": [1, 5]}, "stroke": {"pocketed": [1, 0]}}

    answer = stranger.post("/judge", question)

    assert answer["end"] == {"winner": 1, "points": 3, "claimable": 0}
    assert set(answer["cited"]) <= {rule["id"] for rule in stranger.get("/rules/icf")["rules"]}
    for fault in stranger.get("/rules/classic")["faults"]:
        foul = stranger.post("/judge", question | {"rules": "classic", "stroke": {"fault": fault["key"]}})
        assert fault["label"] in foul["text"]
    assert len(stranger.get("/rules")["items"]) == len(RULE_SETS)
    stranger.post("/judge", question | {"stroke": {"pocketed": [2, 0]}}, expect=400)


@sqlite_only
@pytest.mark.parametrize(("score", "is_told"), [(21, False), (22, True)])
def test_what_if_says_why_the_queen_earns_nothing(service, score, is_told):
    query = f"rules=icf&left=1&left=5&queen=pending&pocketed=1&pocketed=0&score={score}&score=0"

    assert ("The queen earns nothing" in service.visitor().open(f"/what-if?{query}")) == is_told
