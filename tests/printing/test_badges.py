"""Name badges."""

import pytest

from tests.printing.stories import set_logo
from tests.rigs.needs import need_pango
from tests.rigs.paper import embedded_pictures, page_texts, picture_sizes
from tests.rigs.service import sqlite_only
from tests.rigs.stories import enter, new_competition, new_event
from tourney.entries.tables import Player

pytestmark = sqlite_only


@pytest.fixture(autouse=True)
def pango():
    need_pango()


def test_a_player_in_two_competitions_has_one_badge_with_club_nation_and_team(service, api):
    event = new_event(api)
    pair = [{"name": "Ravi Nair"}, {"name": "Asha Rao", "club": "Dadar Club"}]
    asha = enter(api, new_competition(api, event), 1, name="Rooks", players=pair)["players"][1]
    singles = new_competition(api, event, name="Singles", team_size=1)
    enter(api, singles, 1, name=None, players=[{"id": asha["id"]}])
    with service.db.writing() as tx:
        tx.find(Player, asha["id"]).nation = "IND"

    [page] = page_texts(api.get(f"/events/{event['id']}/badges.pdf"))

    assert "Spring Fest Asha Rao Rooks Dadar Club IND Spring Fest Ravi Nair Rooks Spring Fest Printed" in page


def test_badges_come_eight_to_a_page_each_with_the_logo_and_none_for_those_who_left(api):
    competition = new_competition(api, new_event(api, paper="Letter"), entries=6)
    api.post(f"/entries/{competition['entries'][0]['id']}/withdrawal")
    set_logo(api, competition["event"])

    badges = api.get(f"/events/{competition['event']}/badges.pdf")

    assert picture_sizes(badges) == [[(28, 14)] * 8, [(28, 14)] * 2]
    assert embedded_pictures(badges) == 1
    assert "Team 1" not in " ".join(page_texts(badges))


def test_without_entries_the_page_says_so(api):
    assert "Nobody has entered yet." in page_texts(api.get(f"/events/{new_event(api)['id']}/badges.pdf"))[0]
