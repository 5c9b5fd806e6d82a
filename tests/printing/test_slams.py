"""The list of slams."""

import pytest

from tests.printing.stories import start
from tests.rigs.needs import need_pango
from tests.rigs.paper import page_texts
from tests.rigs.stories import draw, log, new_competition


@pytest.fixture
def final(api):
    """Team 2's second player has made a slam in the second board, which their side broke."""
    competition = new_competition(
        api, entries=2, name="Doubles", rules="icf", stages=[{"format": "knockout"}]
    )
    [match] = draw(api, competition)
    start(api, match)
    log(api, match, "board", winner=0, left=2)
    log(api, match, "board", winner=1, left=9)
    log(api, match, "slam", seat=3)
    return match | {"slams": f"/events/{competition['event']}/slams", "competition": competition}


def test_a_slam_names_its_player_its_match_and_its_board(api, final):
    assert api.get(final["slams"])["items"] == [
        {
            "player": "Joel 2",
            "entry": final["entries"][1],
            "entry_name": "Team 2",
            "opponents": ["Team 1"],
            "kind": "white",
            "competition": final["competition"]["id"],
            "competition_name": "Doubles",
            "match": final["id"],
            "match_title": "Final",
            "game": 1,
            "board": 2,
        }
    ]


def test_slams_are_printed_under_their_competition(api, final):
    need_pango()

    [page] = page_texts(api.get(final["slams"] + ".pdf"))

    assert (
        "Doubles Player Team Against Match Game Board Slam Joel 2 Team 2 Team 1 Final 1 2 White slam" in page
    )


def test_a_tick_that_is_taken_away_is_no_slam(api, final):
    log(api, final, "slam", seat=None)

    assert api.get(final["slams"])["items"] == []
