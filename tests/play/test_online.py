import pytest

from tests.rigs.people import signed_in
from tests.rigs.rooms import Game, fix_seeds
from tests.rigs.service import Service, sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition


def online_competition(api, entries, **details):
    usual = {"rules": "online", "team_size": 1, "stages": [{"format": "knockout"}]}
    competition = new_competition(api, entries=entries, **usual | details)
    api.put(f"/competitions/{competition['id']}/online", {"stages": [1]})
    competition["keys"] = {one["id"]: one["link"].rpartition("/")[2] for one in competition["entries"]}
    return competition


def sit(service, competition, entry, expect=None, **body):
    return service.api(competition["keys"][entry]).post(f"/entries/{entry}/seats", body, expect=expect)


def seated(service, competition, entries):
    first, *others = (sit(service, competition, entry) for entry in entries)
    game = Game(service, first)
    for other in others:
        game.seat(other)
    return game


@pytest.mark.slow
def test_an_online_knockout_reaches_its_champion(service, api, monkeypatch):
    fix_seeds(monkeypatch)
    competition = online_competition(api, 4)
    draw(api, competition)

    while ready := matches(api, competition, "ready"):
        room = seated(service, competition, ready[0]["entries"]).play_out()
        match = api.get(f"/matches/{ready[0]['id']}")
        assert (match["status"], match["result"]["places"]) == ("finished", room["result"]["places"])
        assert match["seq"] == room["seq"] + 3  # The toss, the start and the confirmation.

    assert {match["status"] for match in matches(api, competition)} == {"finished"}
    final = api.get(f"/competitions/{competition['id']}/standings")["items"]
    winners = [one["entries"][one["result"]["places"].index(1)] for one in matches(api, competition)]
    assert (final[0]["rank"], winners.count(final[0]["entry"])) == (1, 2)


@pytest.fixture
def online(database):
    """A drawn online knockout of four, on a server whose casual play is switched off."""
    with Service(database, play=False) as service:
        api = service.owner()
        competition = online_competition(api, 4)
        draw(api, competition)
        yield service, api, competition


def test_an_entry_takes_only_its_own_seat_in_its_own_match(online):
    service, api, competition = online
    first, second = matches(api, competition, "ready")
    asha, ravi = first["entries"]

    service.api(competition["keys"][ravi]).post(f"/entries/{asha}/seats", expect=403)
    sit(service, competition, asha, match=second["id"], expect=409)
    sit(service, competition, asha, seat=1, expect=400)


def test_an_online_match_is_never_moved_to_a_table(online):
    service, api, competition = online
    first = matches(api, competition)[0]
    assert "played online" in api.post(f"/matches/{first['id']}/call", expect=409)["detail"]

    seated(service, competition, first["entries"])

    assert api.get(f"/matches/{first['id']}")["status"] == "playing"
    api.put(f"/competitions/{competition['id']}/online", {"stages": []}, expect=409)


def test_sitting_down_on_another_phone_unseats_the_first(online):
    service, api, competition = online
    entries = matches(api, competition)[0]["entries"]
    game = seated(service, competition, entries)
    old_phone = game.seats[0]

    game.seat(sit(service, competition, entries[0]))

    old_phone.post(f"{game.path}/departure", expect=403)
    game.seats[0].post(f"{game.path}/departure")


def test_a_leaver_moves_the_draw(online):
    service, api, competition = online
    first = matches(api, competition)[0]
    asha, ravi = first["entries"]
    game = seated(service, competition, first["entries"])
    game.wait_out_the_turn()

    game.seats[0].post(f"{game.path}/departure")

    assert api.get(f"/matches/{first['id']}")["result"]["places"] == [2, 1]
    assert any(ravi in match["entries"] for match in matches(api, competition, "waiting"))
    sit(service, competition, asha, expect=409)


@sqlite_only
def test_a_room_follows_what_the_organizer_enters(service, api):
    competition = online_competition(api, 4, rules="octa", team_size=2, stages=[{"format": "heats"}])
    (match,) = draw(api, competition)
    game = seated(service, competition, match["entries"][:3])
    assert game.look()["status"] == "waiting"

    log(api, match, "walkover", absent=[3])
    room = game.look()
    assert room["status"] == "playing"
    assert room["turn"] % 4 != 3

    match.update(api.get(f"/matches/{match['id']}"))
    log(api, match, "pause")
    assert (game.look()["turn"], game.look()["turn_ends_at"]) == (None, None)
    log(api, match, "resume")
    assert game.look()["turn"] == room["turn"]

    log(api, match, "result", places=[1, 2, 3, 4], override=True)
    assert game.look()["verdict"] == "The organizer has settled or changed this match."
    game.shoot(seat=0, expect=409)


@sqlite_only
def test_the_organizers_switch_puts_a_seat_on_each_private_page(service, api):
    competition = new_competition(
        api, entries=2, rules="online", team_size=2, stages=[{"format": "knockout"}]
    )
    draw(api, competition)
    ours, theirs = (f"/team/{one['link'].rpartition('/')[2]}" for one in competition["entries"])
    organizer, player = signed_in(service), service.visitor()
    settings = f"/manage/competitions/{competition['id']}"
    assert "Play online" not in player.open(ours)

    assert "Online play" in organizer.open(f"{settings}/settings")
    organizer.open(f"{settings}/online")
    organizer.submit(f"{settings}/online", {"stages": "1"})

    assert "Sit down as Meher 1" in player.open(ours)
    assert "Waiting for players" in player.submit(f"{ours}/seats", {"seat": "2"})
    assert "They are waiting for you" in service.visitor().open(theirs)
    assert organizer.open(f"{settings}/online").count("Not here yet") == 3
    organizer.submit(f"{settings}/online")
    assert api.get(f"/competitions/{competition['id']}/online") == {"stages": []}
    api.put(f"/competitions/{competition['id']}/online", {"stages": [2]}, expect=400)
