from tests.competition.running import Event
from tests.events.test_competitions import stage_pages
from tests.rigs.people import signed_in
from tourney.entries.tables import Player


def test_the_settings_page_sets_the_pairing_and_the_draw_knows_the_players_nations(service, api):
    event, owner = Event(api, 5, {"format": "swiss"}), signed_in(service)
    with service.db.writing() as tx:
        for entry, nation in zip(event.competition["entries"], ["IND", "IND", "ITA", "ITA", ""], strict=True):
            tx.find(Player, entry["players"][0]["id"]).nation = nation
    [page] = stage_pages(owner, event.competition)
    chosen = {"pairing": "serial", "compatriots_apart": 2, "bye_score": 0, "retired_allowance": "trend70"}

    owner.open(page)
    owner.submit(page, {f"format.swiss.{key}": str(value) for key, value in chosen.items()})

    assert chosen.items() <= api.get(event.url)["stages"][0].items()
    assert [sorted(event.seeds(match)) for match in event.draw().matches("ready")] == [[1, 3], [2, 4]]
    assert (event.rows()[5]["points"], event.rows()[5]["net"]) == (2, 0)
