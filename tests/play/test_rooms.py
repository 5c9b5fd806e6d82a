from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from tests.profiles.stories import person
from tests.rigs.rooms import Game, fix_seeds
from tests.rigs.service import Service, both_databases, postgres_only, sqlite_only
from tourney.play import identity, queue, rooms
from tourney.play.tables import Room

BREAK = {"place": 0.5, "angle": 90, "power": 1}
FIRST_SHOT = {"id": "first", "after": 0, **BREAK}


@pytest.fixture
def game(service):
    return Game.open(service)


def in_turn(game):
    return game.seats[game.opened["turn"]]


def out_of_turn(game):
    return game.seats[1 - game.opened["turn"]]


def test_a_room_opens_with_a_full_rack_and_a_token_for_each_seat(game):
    room = game.look()

    assert (room["seq"], room["can_count"], len(set(game.opened["tokens"]))) == (0, False, 2)
    assert Counter(disc["colour"] for disc in room["discs"]) == {"white": 9, "black": 9, "queen": 1}


def test_only_the_seat_in_turn_shoots(service, game):
    shots = f"{game.path}/shots"

    game.spectator.post(shots, FIRST_SHOT, expect=401)
    Game.open(service).seats[game.opened["turn"]].post(shots, FIRST_SHOT, expect=403)
    assert "not your turn" in out_of_turn(game).post(shots, FIRST_SHOT, expect=409)["detail"]


@sqlite_only
def test_an_impossible_shot_is_refused(game):
    for field, wrong in [("angle", 270), ("place", 1.1), ("power", 0), ("spin", 1)]:
        in_turn(game).post(f"{game.path}/shots", FIRST_SHOT | {field: wrong}, expect=400)

    assert game.look()["seq"] == 0


@sqlite_only
def test_a_guide_shows_what_a_shot_will_do_without_playing_it(game):
    guide = in_turn(game).post(f"{game.path}/guides", BREAK)
    assert game.look()["seq"] == 0

    assert in_turn(game).post(f"{game.path}/shots", FIRST_SHOT)["moves"][0]["motion"] == guide["motion"]


@both_databases
def test_a_shot_sent_many_times_at_once_counts_once(game):
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda _: in_turn(game).post(f"{game.path}/shots", FIRST_SHOT), range(4)))

    assert [answer["seq"] for answer in answers] == [1] * 4
    assert answers[0]["discs"] == out_of_turn(game).get(game.path)["discs"] != game.opened["discs"]


def test_a_used_id_or_an_old_sequence_number_is_refused(game):
    in_turn(game).post(f"{game.path}/shots", FIRST_SHOT)

    assert in_turn(game).post(f"{game.path}/shots", FIRST_SHOT | {"power": 0.5}, expect=409)["field"] == "id"
    assert game.shoot(after=0, expect=409)["seq"] == 1


@sqlite_only
def test_the_breaker_is_drawn(service, monkeypatch):
    fix_seeds(monkeypatch)
    anyone = service.api()
    assert {anyone.post("/rooms")["turn"] for _room in range(12)} == {0, 1}


@sqlite_only
def test_an_impossible_room_or_question_is_refused(service):
    anyone = service.api()
    for body, field in [
        ({"seats": 3}, "seats"),
        ({"rules": "octa", "seats": 5}, "seats"),
        ({"bots": ["easy", "hard"]}, "bots"),
        ({"names": ["A", "B", "C"]}, "names"),
        ({"names": ["A", "B"], "invite": True}, "names"),
        ({"rules": "octa", "options": {"grace_minutes": 1}}, "grace_minutes"),
        ({"rules": "classic", "match": {"games": 2}}, "games"),
    ]:
        assert anyone.post("/rooms", body, expect=400)["field"] == field
    anyone.post("/rooms", {"rules": "chess"}, expect=400)
    anyone.get("/rooms/nothing", expect=404)
    anyone.get(f"/rooms/{anyone.post('/rooms')['id']}", after=10**30, expect=400)


@pytest.fixture
def invited(service):
    return Game.open(service, seats=4, invite=True, names=["Asha"])


@pytest.fixture
def doubles(invited):
    invited.join(name="Meher", seat=2)
    invited.join(name="Ravi")
    invited.join(name="Joel")
    return invited


def test_an_empty_seat_is_taken_only_with_the_invitation(invited):
    seats = f"{invited.path}/seats"
    assert invited.opened["tokens"][1:] == [None] * 3
    assert invited.look()["invitation"] is None

    invited.spectator.post(seats, {"invitation": "guessed"}, expect=404)
    invited.join(name="Meher", seat=2)
    invited.spectator.post(seats, {"invitation": invited.opened["invitation"], "seat": 2}, expect=409)


@sqlite_only
def test_nobody_shoots_until_every_seat_is_taken(invited):
    assert "not begun" in invited.shoot(seat=0, expect=409)["detail"]


@sqlite_only
def test_four_invited_players_make_two_pairs_and_their_game_counts(doubles):
    room = doubles.look()

    assert [side["name"] for side in room["sides"]] == ["Asha & Meher", "Ravi & Joel"]
    assert room["can_count"]


def test_a_turn_is_lost_to_the_clock(doubles):
    turn = doubles.look()["turn"]

    assert doubles.wait_out_the_turn()["turn"] == (turn + 1) % 4
    assert "online.stroke-clock" in doubles.look(after=0)["moves"][0]["cited"]


def test_a_leaver_forfeits_for_the_pair(doubles):
    left = doubles.give_each_side_a_turn().seats[2].post(f"{doubles.path}/departure")

    assert (left["status"], left["result"]["places"]) == ("finished", [2, 1])
    assert doubles.look(after=0)["moves"][-1]["words"]["headline"] == "Asha & Meher left the game."
    assert left["verdict"] == "Ravi & Joel won, as the other side left."


def test_a_rematch_begins_when_everyone_has_asked_for_it(doubles):
    doubles.seats[2].post(f"{doubles.path}/departure")
    rematch = f"{doubles.path}/rematch"
    assert doubles.seats[1].post(rematch, {"level": "hard"}, expect=400)["field"] == "level"

    again = doubles.seats[1].post(rematch)
    assert (again["status"], doubles.look()["rematch"]) == ("waiting", again["id"])

    answers = [doubles.seats[seat].post(rematch) for seat in (1, 0, 2, 3)]
    assert [(one["id"], one["status"]) for one in answers[2:]] == [
        (again["id"], "waiting"),
        (again["id"], "playing"),
    ]


@sqlite_only
@pytest.mark.parametrize("rules", ["online", "classic"])
def test_three_turns_left_unplayed_count_as_leaving_even_across_a_restart(service, rules):
    game = Game.open(service, rules=rules)
    breaker = game.look()["turn"]
    service.stop()
    service.clock.advance(hours=1)
    service.start()

    # An hour with no server costs one turn, and not thirty.
    assert game.until(lambda room: room["seq"])["turn"] == 1 - breaker
    for _turn in range(4):
        room = game.wait_out_the_turn()

    assert (room["seq"], room["result"]["ending"]) == (5, "retirement")
    assert room["result"]["places"][breaker] == 2


@postgres_only
def test_two_servers_pass_a_turn_once_and_either_keeps_the_clock_alone(service):
    with Service(service.database, service.clock) as other:
        game = Game.open(other)
        game.spectator = service.api()
        assert game.wait_out_the_turn()["seq"] == 1
    assert game.wait_out_the_turn()["seq"] == 2


@sqlite_only
def test_octa_goes_to_sudden_death_when_time_is_up_and_then_to_a_lot(service):
    game = Game.open(service, rules="octa", seats=6)
    service.clock.advance(minutes=15)

    room = game.until(lambda room: room["sudden_death"])
    assert [(disc["x"], disc["y"], disc["side"]) for disc in room["discs"]] == [(0, 0, room["turn"])]
    game.shoot()
    game.wait_out_the_turn()
    room = game.shoot()

    assert (room["status"], room["result"]["ending"]) == ("finished", "decision")
    assert "Drawn by lot" in room["moves"][0]["words"]["detail"]


@sqlite_only
def test_a_person_and_bots_each_take_their_shot_in_a_sudden_death(service, monkeypatch):
    fix_seeds(monkeypatch)
    bots, options = [None, "hard", "easy"], {"sudden_death": "equal_shots"}
    game = Game.open_to_break(service, rules="octa", seats=3, bots=bots, options=options)
    service.clock.advance(minutes=15)
    game.until(lambda room: room["seq"])

    room = game.play_out()

    bell, *shots = game.look(after=0)["moves"]
    assert bell["scene"]["sudden_death"]
    assert sorted(shot["seat"] for shot in shots[:3]) == [0, 1, 2]
    assert all(len(shot["scene"]["discs"]) == 1 for shot in shots[:-1])
    assert (room["status"], room["result"]["places"].count(1)) == ("finished", 1)
    assert room["result"]["ending"] in ("sudden_death", "decision")


@sqlite_only
def test_the_first_to_pocket_wins_a_sudden_death(service, monkeypatch):
    fix_seeds(monkeypatch)
    game = Game.open(service, rules="octa", seats=8)
    service.clock.advance(minutes=15)
    game.until(lambda room: room["sudden_death"])
    game.shoot()

    room = game.play_out()

    (last,) = game.look(after=room["seq"] - 1)["moves"]
    assert (room["result"]["ending"], room["discs"]) == ("sudden_death", [])
    assert room["result"]["places"][last["seat"] % 4] == 1


@sqlite_only
def test_a_room_counts_only_between_different_people(service, monkeypatch):
    def named(_tx, connection):
        name = connection.headers.get("x-who")
        return name and (f"profile of {name}", name)

    def seated(*names):
        host, guest = service.api(), service.api()
        host.http.headers["x-who"], guest.http.headers["x-who"] = names
        room = host.post("/rooms", {"invite": True})
        return guest.post(f"/rooms/{room['id']}/seats", {"invitation": room["invitation"]})

    monkeypatch.setattr(identity, "who_is_playing", named)
    assert not seated("Asha", "Asha")["can_count"]
    room = seated("Asha", "Ravi")
    assert room["can_count"]
    with service.db.reading() as tx:
        seats = [(seat.profile_id, seat.name) for seat in tx.find(Room, room["id"]).seats]
    assert seats == [("profile of Asha", "Asha"), ("profile of Ravi", "Ravi")]


@sqlite_only
def test_bots_can_fill_the_empty_seats_and_then_the_room_does_not_count(service):
    game = Game.open(service, invite=True, seats=4)
    game.join()
    filled = game.seats[1].post(f"{game.path}/bots", {"level": "hard"})
    assert [seat["bot"] for seat in filled["seats"]] == [None, None, "hard", "hard"]
    assert (filled["status"], filled["can_count"]) == ("playing", False)


def test_idle_rooms_expire_and_games_that_count_are_kept(service):
    idle, casual, counted = (
        Game.open(service, invite=True),
        Game.open(service),
        Game.open(service, invite=True),
    )
    counted.join()
    for game in (casual, counted):
        game.give_each_side_a_turn().seats[0].post(f"{game.path}/departure")

    def left_after(**time):
        service.clock.advance(**time)
        with service.db.writing() as tx:
            rooms.expire(tx)
            return set(tx.scalars(select(Room.id)))

    assert left_after(hours=5) == {idle.id, casual.id, counted.id}
    assert left_after(hours=2) == {casual.id, counted.id}
    assert left_after(days=7) == {counted.id}


@sqlite_only
def test_a_full_queue_or_a_full_server_turns_play_away_and_loses_nothing(service, monkeypatch):
    game = Game.open(service)
    monkeypatch.setattr(queue, "CASUAL", 0)
    monkeypatch.setattr(rooms, "MOST_OPEN", 1)

    assert "busy" in game.shoot(expect=503)["detail"]
    game.spectator.post("/rooms", expect=503)
    assert game.look()["seq"] == 0


@pytest.mark.slow
@sqlite_only
def test_every_rule_set_is_played_to_its_end_against_bots_and_can_be_replayed(service, monkeypatch):
    fix_seeds(monkeypatch)
    for rules, seats, match in [
        ("online", 4, {}),
        ("classic", 2, {"target": 13}),
        ("freestyle", 2, {}),
        ("icf", 2, {"games": 1, "boards": 2}),
        ("octa", 8, {}),
    ]:
        game = Game.open(
            service, rules=rules, seats=seats, match=match, bots=[None] + ["medium"] * (seats - 1)
        )
        room = game.play_out()
        moves = []
        while more := game.look(after=len(moves) - 1)["moves"]:
            moves += more

        assert room["status"] == "finished"
        assert [move["scene"]["seq"] for move in moves] == list(range(room["seq"] + 1))
        assert moves[-1]["scene"]["discs"] == room["discs"]
        for scene in (move["scene"] for move in moves[:-1] if not move["scene"]["sudden_death"]):
            lying = Counter(disc["side"] for disc in scene["discs"])
            assert [lying[side] for side in range(len(scene["sides"]))] == scene["position"]["left"]
            assert lying[None] == (scene["position"]["queen"] == "board")
        if rules == "classic":
            assert max(room["result"]["games"][0]) == 13
            assert sum(move["racked"] for move in moves) > 1
        with service.db.reading() as tx:
            assert sum(seat.queens for seat in tx.find(Room, game.id).seats) >= (
                rules in ("classic", "freestyle")
            )


def test_one_visitor_cannot_take_every_room(service, api, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_FROM_A_PROGRAM", 3)
    greedy, new = service.api(), {"rules": "online", "seats": 2}
    for _ in range(3):
        greedy.post("/rooms", new)

    assert "Too many games" in greedy.post("/rooms", new, expect=429)["detail"]

    neighbour = service.visitor()
    neighbour.open("/play")
    assert neighbour.http.post("/api/v1/rooms", json=new).status_code == 201
    api.post("/rooms", new)


def test_a_deleted_profiles_name_leaves_its_rooms(service):
    gita, other = person(service, "Gita Gone"), person(service, "Still Here")
    game = Game(service, gita.post("/rooms", {"rules": "online", "seats": 2, "invite": True}))
    game.seat(other.post(f"{game.path}/seats", {"invitation": game.opened["invitation"]}))
    game.give_each_side_a_turn().seats[0].post(f"{game.path}/departure")
    assert "Gita Gone" in str(game.look(after=0))

    gita.delete("/profiles/me")

    room = game.look(after=0)
    assert "Gita" not in str(room) + service.visitor().open(f"/play/{game.id}/replay")
    assert ("Still Here" in str(room), room["status"]) == (True, "finished")
