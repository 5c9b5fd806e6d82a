import pytest

from tests.competition.running import Event
from tests.rigs.paper import page_texts
from tests.rigs.people import signed_in
from tests.rigs.stories import log, new_event

FINALS = {"format": "finals"}
THIRD = "Match for third place"


def table_played(api, entries=5, qualify=4, **options):
    event = Event(api, entries, {"format": "round_robin", "qualify": qualify, **options}, FINALS)
    event.draw().play_by_seed()
    return event


def upset(event, name):
    log(event.api, event[name], "result", games=[[12, 25]])


def test_each_winner_takes_the_better_place_and_the_rest_keep_theirs(api):
    event = Event(api, 8, {"format": "swiss", "qualify": 4, "pairing": "serial"}, FINALS)
    for number in (1, 2, 3):
        for match in event.draw().matches(round=number):
            winner, loser = sorted(event.seeds(match))
            games = [[25 if seed == winner else 20 - 2 * loser for seed in event.seeds(match)]]
            log(api, match, "result", games=games)
    first, second, third, fourth, *rest = event.rows()

    event.draw()
    assert (event.seeds("Final"), event.seeds(THIRD)) == ([first, second], [third, fourth])
    upset(event, THIRD)
    assert list(event.column("rank").values()) == [1, 1, 3, 4, 5, 6, 7, 8]
    upset(event, "Final")

    assert list(event.column("rank").items()) == [
        (seed, rank) for rank, seed in enumerate([second, first, fourth, third, *rest], 1)
    ]
    assert event.due()["step"] == "complete"


@pytest.mark.parametrize(("entries", "qualify"), [(4, 2), (3, 4)])
def test_with_fewer_than_four_there_is_only_a_final(api, entries, qualify):
    event = table_played(api, entries, qualify).draw()
    assert event.round(1, stage=2) == [[1, 2]]
    upset(event, "Final")
    assert list(event.column("rank").items()) == [(2, 1), (1, 2), (3, 3), (4, 4)][:entries]


def test_the_winners_of_two_groups_play_the_final(api):
    event = table_played(api, 6, qualify=2, groups=2).draw()
    assert (event.seeds("Final"), event.seeds(THIRD)) == ([1, 2], [4, 3])


@pytest.mark.parametrize(
    ("before", "reason"),
    [
        ([], "Finals follow a Swiss"),
        ([{"format": "knockout", "qualify": 4}], "Finals follow a Swiss"),
        ([{"format": "round_robin", "groups": 4, "qualify": 1}], "one or two groups"),
        ([{"format": "swiss"}], "Let 2 or 4 go on"),
        ([{"format": "swiss", "qualify": 3}], "Let 2 or 4 go on"),
    ],
)
def test_finals_need_a_table_that_sends_on_two_or_four(api, before, reason):
    body = {"name": "Open", "rules": "icf", "stages": [*before, FINALS]}
    assert reason in api.post(f"/events/{new_event(api)['id']}/competitions", body, expect=400)["detail"]


def test_entries_level_for_a_place_in_the_final_need_a_play_off(api):
    event = Event(api, 4, {"format": "round_robin", "qualify": 4}, FINALS).draw()
    for winner, loser in ((1, 2), (1, 3), (1, 4), (2, 3), (3, 4), (4, 2)):
        event.beat(winner, loser)
    api.post(f"{event.url}/draw", expect=409)
    assert event.due()["step"] == "playoff"

    api.post(f"{event.url}/playoffs", {"entries": [event.ids[seed] for seed in (4, 2, 3)]})

    assert (event.draw().seeds("Final"), event.seeds(THIRD)) == ([1, 4], [2, 3])


@pytest.mark.parametrize(
    ("downstream", "final", "third"), [("void", [1, 3], [2, 4]), ("keep", [1, 2], [3, 4])]
)
def test_a_correction_in_the_table_reaches_the_finals(api, downstream, final, third):
    event = table_played(api)
    match = event.between(2, 3)
    upset(event.draw(), "Final")
    result = {"games": [[25 if seed == 3 else 12 for seed in event.seeds(match)]]}

    event.correct(match, result, expect=409)
    event.correct(match, result, downstream=downstream)

    assert (event.seeds("Final"), event.seeds(THIRD)) == (final, third)


def test_correcting_the_final_changes_only_the_first_two_places(api):
    event = table_played(api).draw()
    event.play_by_seed()
    event.correct("Final", {"games": [[12, 25]]})
    assert list(event.rows()) == [2, 1, 3, 4, 5]


def test_a_withdrawal_before_the_draw_moves_the_others_up(api):
    event = table_played(api)
    event.withdraw(2)
    assert (event.draw().seeds("Final"), event.seeds(THIRD)) == ([1, 3], [4, 5])


def test_a_finalist_who_withdraws_is_second_until_reinstated(api):
    event = table_played(api).draw()
    event.withdraw(1)
    event.play_by_seed()
    assert event["Final"]["result"]["ending"] == "walkover"
    assert event.column("rank") == {2: 1, 1: 2, 3: 3, 4: 4, 5: 5}

    event.reinstate(1)

    assert event["Final"]["status"] == "ready"


def test_the_pages_and_the_paper_show_both_matches(service, api):
    event, owner = table_played(api), signed_in(service)
    assert "Third place" in owner.open(f"/manage{event.url}/draw")
    upset(event.draw(), THIRD)

    paper = " ".join(page_texts(api.get(f"{event.url}/bracket.pdf", stage=2)))
    for shown in (paper, owner.open(f"/c/{event.id}"), owner.open(f"/manage{event.url}/draw")):
        assert shown.index("Final") < shown.index(THIRD)
    upset(event, "Final")
    names = [row["name"] for row in event.rows().values()]
    for shown in (
        owner.open(f"/c/{event.id}/standings"),
        page_texts(api.get(f"{event.url}/standings.pdf"))[0],
    ):
        assert sorted(names, key=shown.index) == names
    assert names[0] in event.certificates()


def test_drawn_finals_offer_no_seat_to_an_entry_that_did_not_qualify(service, api):
    event = table_played(api, 4, qualify=2).draw()

    assert "did not qualify" not in signed_in(service).open(f"/manage{event.url}/draw")
