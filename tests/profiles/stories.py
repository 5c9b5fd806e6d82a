"""People with profiles, and the matches that they play."""

import uuid
from datetime import timedelta

from engine.match import Result, Terms, begin
from tests.rigs.stories import draw, log, new_competition
from tourney.play.tables import Room, Seat
from tourney.storage.columns import new_id
from tourney.storage.transaction import RESULTS

ME = "/profiles/me"


def person(service, name, public=True):
    """An API client that acts as a new profile."""
    client = service.api()
    made = client.post("/profiles", {"name": name, "public": public})
    client.id, client.key = made["id"], made["key"]
    client.http.headers["X-Profile-Key"] = client.key
    return client


def as_team(service, entry, who=None):
    team = service.api(entry["link"].rpartition("/")[2])
    if who:
        team.http.headers["X-Profile-Key"] = who.key
    return team


def claim(service, who, entry, player=0, **options):
    body = {"player": entry["players"][player]["id"]}
    return as_team(service, entry, who).post(f"/entries/{entry['id']}/player-claims", body, **options)


def singles(api, players, format="round_robin", event=None, rules="icf"):
    """`players` are names, or the players of earlier entries."""
    competition = new_competition(
        api, event, name="Singles", rules=rules, team_size=1, stages=[{"format": format}]
    )
    competition["entries"] = [
        api.post(
            f"/competitions/{competition['id']}/entries",
            {"players": [{"name": one} if isinstance(one, str) else {"id": one["id"]}]},
        )
        for one in players
    ]
    return competition


def players_of(competition):
    return [entry["players"][0] for entry in competition["entries"]]


def play_in_order(api, competition):
    """The earlier entry wins each match of a round robin."""
    order, played = [entry["id"] for entry in competition["entries"]], draw(api, competition)
    for match in played:
        one, other = map(order.index, match["entries"])
        log(api, match, "result", places=[1, 2] if one < other else [2, 1])
    return played


def tally(record):
    return [record[name] for name in ("matches", "wins", "draws", "losses")]


def shoot(service, token, room_id):
    seat = service.api(token)
    shot = {"id": str(uuid.uuid4()), "place": 0.5, "angle": 90, "power": 0.05}
    seat.post(f"/rooms/{room_id}/shots", shot | {"after": seat.get(f"/rooms/{room_id}")["seq"]})


def finished_room(tx, profiles, places=(1, 2), days_ago=0, **seat):
    """A room as a whole game leaves it, without the minutes that playing one takes."""
    terms, at = Terms(rules="online", team_size=len(profiles) // 2), tx.now - timedelta(days=days_ago)
    room = Room(
        id=new_id(), kind="invited", status="finished", terms=terms, state=begin(terms), discs=(), seq=40
    )
    room.active_at, room.finished_at, room.can_count, room.result = at, at, True, Result(places=places)
    room.seats = [Seat(number=number, profile_id=id, **seat) for number, id in enumerate(profiles)]
    tx.add(room)
    tx.touch(RESULTS)
