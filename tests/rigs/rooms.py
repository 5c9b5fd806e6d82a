"""Playing in rooms, with the Hard bot thinking for the people."""

import secrets
import time
import uuid
from random import Random

from msgspec.structs import asdict, replace

from engine.bots import BOTS, choose_shot, choose_sudden_death_shot
from engine.match import rules_of
from tourney.play.seats import seat_in_turn
from tourney.play.tables import Room

_SURE_HAND = replace(BOTS["hard"], aim_noise=0, power_noise=0)


def fix_seeds(monkeypatch):
    """Rooms and matches get the same seeds in every run, and so the same tosses and the same bots' shots."""
    monkeypatch.setattr(secrets, "randbits", Random(1).getrandbits)


def good_shot(service, room_id):
    with service.db.reading() as tx:
        room = tx.find(Room, room_id)
        rules, position, seat = rules_of(room.terms), room.state.position, seat_in_turn(room.state)
        if room.state.sudden_death:
            return asdict(choose_sudden_death_shot(rules, position, seat, _SURE_HAND, room.seq))
        return asdict(choose_shot(rules, position, room.discs, BOTS["hard"], room.seq))


class Game:
    """One room, and a client for each seat whose token is known."""

    def __init__(self, service, opened):
        self.service, self.id, self.path = service, opened["id"], f"/rooms/{opened['id']}"
        self.opened, self.seats, self.spectator = opened, {}, service.api()
        self.seat(opened)

    @classmethod
    def open(cls, service, **details):
        return cls(service, service.api().post("/rooms", {"rules": "online", "seats": 2} | details))

    @classmethod
    def open_to_break(cls, service, **details):
        """A room where seat 0 has won the toss, so that no bot has moved."""
        while True:
            game = cls.open(service, **details)
            if (game.opened["turn"], game.opened["seq"]) == (0, 0):
                return game
            game.seats[0].post(f"{game.path}/departure")

    def seat(self, answer):
        self.seats |= {seat: self.service.api(token) for seat, token in enumerate(answer["tokens"]) if token}

    def join(self, **details):
        claim = {"invitation": self.opened["invitation"]} | details
        self.seat(self.spectator.post(f"{self.path}/seats", claim))

    def look(self, **query):
        return self.spectator.get(self.path, **query)

    def until(self, happened):
        """Wait for what the server does by itself."""
        for _try in range(3000):
            if happened(room := self.look()):
                return room
            time.sleep(0.03)
        raise AssertionError(f"It never happened: {room['prompt']}")

    def shoot(self, shot=None, seat=None, expect=None, **changes):
        """With no `shot`, a touch so soft that it reaches nothing."""
        room = self.look()
        soft = {"place": sum(room["free"][0]) / 2 if room["free"] else 0.5, "angle": 90, "power": 0.001}
        body = {"id": str(uuid.uuid4()), "after": room["seq"], **(shot or soft), **changes}
        player = self.seats[room["turn"] if seat is None else seat]
        return player.post(f"{self.path}/shots", body, expect=expect)

    def give_each_side_a_turn(self):
        def has_a_person_in_turn(room):
            return room["turn"] in self.seats

        shot = set()
        while len(shot) < len(self.opened["sides"]):
            self.until(has_a_person_in_turn)
            self.shoot()
            moves = self.until(has_a_person_in_turn) and self.look(after=0)["moves"]
            shot = {move["seat"] % len(self.opened["sides"]) for move in moves if move["shot"]}
        return self

    def wait_out_the_turn(self):
        seq = self.look()["seq"]
        self.service.clock.advance(seconds=121)
        return self.until(lambda room: room["seq"] > seq)

    def play_out(self):
        def needs_us(room):
            return room["status"] != "playing" or (room["turn"] in self.seats and room["free"])

        while (room := self.until(needs_us))["status"] == "playing":
            self.shoot(good_shot(self.service, self.id))
        return room
