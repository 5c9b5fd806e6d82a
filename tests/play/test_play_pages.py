import html
import json
import re
import subprocess
import sys

import pytest

from tests.rigs.rooms import Game, fix_seeds
from tests.rigs.service import Service, sqlite_only

PLAYS_ONE_SHOT = """
import sys
from tests.rigs.service import Service

with Service(sys.argv[1]) as service:
    room = service.api().post("/rooms")
    shot = {"id": "a", "after": 0, "place": 0.5, "angle": 90, "power": 1}
    played = service.api(room["tokens"][room["turn"]]).post(f"/rooms/{room['id']}/shots", shot)
    print(played["seq"], "numba" in sys.modules)
"""


def setup_of(visitor):
    return json.loads(html.unescape(re.search("data-setup='(.*?)'", visitor.page.text)[1]))


@pytest.mark.slow
@sqlite_only
def test_the_web_process_never_loads_the_simulator(database):
    run = subprocess.run([sys.executable, "-c", PLAYS_ONE_SHOT, database], capture_output=True, text=True)
    assert run.stdout.split() == ["1", "False"], run.stderr


@sqlite_only
def test_a_link_seats_a_friend_and_a_stranger_can_only_watch(service):
    host, friend, stranger = service.visitor(), service.visitor(), service.visitor()
    assert 'href="/play"' in host.http.get("/").text
    host.open("/play")
    assert "Waiting for players" in host.submit("/play", {"against": "link", "name": "<b>Asha</b>"})
    here = host.page.url.path
    link = re.search(rf"{here}/join/\w+", host.page.text)[0]
    stranger.open(here)
    assert "/join/" not in stranger.page.text
    stranger.open(f"{here}/join/guessed", expect=404)

    assert "<b>Asha</b>" in friend.open(link)
    assert "<b>" not in friend.page.text
    friend.submit(f"{here}/seats", {"name": "Ravi", "seat": "1"})
    stranger.open(link)

    assert setup_of(friend)["room"]["yours"] == [1]
    assert (setup_of(stranger)["room"]["yours"], setup_of(stranger)["token"]) == ([], None)
    assert "Go back to your game" in host.open("/play")


@sqlite_only
def test_a_game_on_one_device_has_no_turn_clock_and_cannot_count(service):
    player = service.visitor()
    player.open("/play")
    player.submit("/play", {"against": "device", "rules": "classic", "preset": "classic_13", "seats": "4"})

    room = setup_of(player)["room"]
    assert (room["yours"], room["turn_ends_at"], room["can_count"]) == ([0, 1, 2, 3], None, False)
    assert "13" in player.text
    assert "Play carrom" in player.submit(f"/play/{room['id']}/departure")
    assert "given up" in player.open(f"/play/{room['id']}")


@sqlite_only
def test_an_easier_bot_is_offered_after_two_losses_running(service, monkeypatch):
    fix_seeds(monkeypatch)
    first = Game.open(service, rules="icf", bots=[None, "medium"]).give_each_side_a_turn()
    player = first.seats[0]

    assert player.post(f"{first.path}/departure")["offer"] is None
    second = Game(service, player.post(f"{first.path}/rematch") | {"tokens": first.opened["tokens"]})
    assert player.post(f"{second.give_each_side_a_turn().path}/departure")["offer"]["level"] == "easy"
    assert player.post(f"{second.path}/rematch", {"level": "easy"})["seats"][1]["bot"] == "easy"


@sqlite_only
def test_casual_play_can_be_switched_off(database):
    with Service(database) as service:
        room = service.api().post("/rooms")
    with Service(database, play=False) as service:
        visitor = service.visitor()
        assert "switched off" in visitor.open("/play")
        assert 'href="/play"' not in visitor.http.get("/").text
        assert "switched off" in service.api().post("/rooms", expect=409)["detail"]
        assert "switched off" in Game(service, room).shoot(expect=409)["detail"]
