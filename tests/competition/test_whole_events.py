"""Seeded events in every format, on a bad day, checked only by what the API shows."""

from collections import Counter
from random import Random

import pytest

from tests.competition.running import Running
from tests.rigs.service import sqlite_only
from tests.rigs.stories import log

STAGES = {
    "heats": [{"format": "heats", "advance": 2}],
    "knockout": [{"format": "knockout", "third_place": True}],
    "early rounds": [{"format": "knockout", "qualify": 2}, {"format": "knockout"}],
    "double": [{"format": "double_elimination"}],
    "round robin": [{"format": "round_robin"}],
    "groups": [{"format": "round_robin", "groups": 2, "qualify": 2}, {"format": "knockout"}],
    "swiss": [{"format": "swiss", "rounds": 3, "qualify": 4}, {"format": "double_elimination"}],
    "league": [{"format": "league", "rounds": 2, "qualify": 5}, {"format": "heats"}],
}
BRACKETS = ("heats", "knockout", "double_elimination")
OPEN = ("waiting", "ready", "playing")


class BadDay(Running):
    def __init__(self, api, stages, seed):
        self.random, self.stages, self.out = Random(seed), stages, []
        super().__init__(
            api,
            self.random.randint(9, 14) if stages[-1]["format"] == "heats" else self.random.randint(5, 7),
            *stages,
        )

    def attempt(self, path, body):
        """A mishap may be refused for the present state, but for nothing else."""
        response = self.api.http.post(path, json=body)
        assert response.is_success or response.status_code == 409, response.text
        return response.is_success

    def score(self, match):
        if self.competition["rules"] == "icf":
            return {"games": [self.random.sample([25, self.random.randrange(25)], 2)]}
        absent = match["result"]["absent"] if match["result"] else []
        present = [s for s, e in enumerate(match["entries"]) if e and e not in self.out and s not in absent]
        return {
            "left": self.random.sample(range(1, 6), len(match["entries"])),
            "absent": [s for s in range(len(match["entries"])) if s not in present],
        }

    def play(self, match):
        if self.random.random() < 0.1 and not match["seq"] and not {None, *self.out} & set(match["entries"]):
            log(self.api, match, "walkover", absent=self.random.choice([[0], [1], [0, 1]]))
        elif not match["seq"] and self.random.random() < 0.2:
            log(self.api, match, "toss")
        else:
            log(self.api, match, "result", **self.score(match))

    def mishap(self, matches):
        played = [match for match in matches if match["status"] == "finished" and match["seq"]]
        entry, kind = self.random.choice(self.ids[1:]), self.random.randrange(8)
        if kind < 4 and played:
            match = self.random.choice(played)
            result = self.score(match) if kind and not match["result"]["absent"] else None
            body = {"result": result, "reason": "Misread", "downstream": self.random.choice(["keep", "void"])}
            self.attempt(f"/matches/{match['id']}/corrections", body)
        elif kind == 4 and self.attempt(f"/entries/{entry}/withdrawal", {}):
            self.out.append(entry)
        elif kind == 5 and self.out and self.attempt(f"/entries/{self.out[-1]}/reinstatement", {}):
            self.out.pop()
        elif kind == 6:
            self.attempt(f"{self.url}/draw/changes", {"admit": [self.enter()]})
        elif kind == 7:
            waiting = sorted(
                {
                    e
                    for m in matches
                    if m["status"] == "ready" and m["stage"] == matches[-1]["stage"]
                    for e in m["entries"]
                    if e
                },
                key=self.ids.index,
            )
            if waiting:
                self.attempt(f"{self.url}/draw/changes", {"swap": self.random.sample(waiting, 2)})

    def check(self, matches):
        for match in matches:
            seated = [entry for entry in match["entries"] if entry]
            assert len(seated) == len(set(seated)), match
            assert (match["status"] == "finished") == (match["result"] is not None), match
            if match["status"] == "ready" and not match["seq"] and match["stage"] == matches[-1]["stage"]:
                assert len(set(seated) - set(self.out)) >= 2, match
        in_brackets = [m for m in matches if self.stages[m["stage"] - 1]["format"] in BRACKETS]
        waiting = Counter(
            (m["stage"], e) for m in in_brackets if m["status"] in OPEN for e in m["entries"] if e
        )
        assert max(waiting.values(), default=1) == 1
        # The seats kept up result by result are those that resolving the stage whole gives.
        drawn = [
            one
            for one in self.api.get(f"{self.url}/draw")["fixtures"]
            if one["status"] not in ("bye", "unneeded")
        ]
        latest = {
            m["name"]: (m["entries"], m["status"] in OPEN)
            for m in matches
            if m["stage"] == matches[-1]["stage"]
        }
        assert latest == {one["name"]: (one["entries"], one["status"] in OPEN) for one in drawn}


@sqlite_only
@pytest.mark.slow
@pytest.mark.parametrize("name", STAGES)
def test_an_event_full_of_mishaps_still_ends_with_a_place_for_everyone(api, name):
    day = BadDay(api, STAGES[name], name).draw(lot=1)
    for turn in range(150):
        matches = day.matches()
        day.check(matches)
        playable = [match for match in matches if match["status"] in ("ready", "playing")]
        if turn < 30 and day.random.random() < 0.4:
            day.mishap(matches)
        elif playable:
            day.play(day.random.choice(playable))
        elif (due := day.due())["step"] == "playoff":
            api.post(f"{day.url}/playoffs", {"entries": due["level"]})
        elif due["step"] == "draw":
            day.draw()
        else:
            break
    assert day.due()["step"] == "complete"
    ranks = {row["entry"]: row["rank"] for row in api.get(f"{day.url}/standings")["items"]}
    assert {entry for match in matches for entry in match["entries"] if entry} <= set(ranks)
    if STAGES[name][-1]["format"] in BRACKETS and matches[-1]["stage"] == len(STAGES[name]):
        final = matches[-1]["result"]
        winners = [
            e
            for side, e in enumerate(matches[-1]["entries"])
            if final["places"][side] == 1 and side not in final["absent"]
        ]
        assert [entry for entry, rank in ranks.items() if rank == 1] == winners
