"""Everything that a user waits for, at a usual size and at ten times that. Name formats to run only those.

Every route that reads is timed just after a change to the event, so that no cache answers for it.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from tests.rigs.clients import Visitor
from tests.rigs.people import sign_in_cookie
from tests.rigs.process import Process
from tests.rigs.stories import log, matches, new_competition, new_event
from tourney.app import application
from tourney.events.tables import Competition
from tourney.storage.database import Database
from tourney.web.cookies import SIGN_IN

ONE_GAME = {"match": {"games": 1}}
FORMATS = {
    "heats": (40, 400, "octa", {"format": "heats"}),
    "league": (40, 400, "octa", {"format": "league"}),
    "swiss": (100, 1000, "icf", {"format": "swiss"} | ONE_GAME),
    "knockout": (64, 640, "icf", {"format": "knockout"} | ONE_GAME),
    "double_elimination": (32, 320, "icf", {"format": "double_elimination"} | ONE_GAME),
    "round_robin": (20, 64, "icf", {"format": "round_robin"} | ONE_GAME),
}
"""Entries at each size. A round robin of 64 has ten times the matches of one of 20."""
ENDLESS = ("/live",)
PAGE_MS, PRINTOUT_MS, SHOWN = 100, 1000, 12


class Day:
    """An event whose entries have paid, with two fifths of its first draw played."""

    def __init__(self, server, count, rules, stage):
        self.server, self.api, self.times = server, server.owner(), {}
        self.event = new_event(self.api, tables=max(4, count // 10))
        self.competition = new_competition(self.api, self.event, rules=rules, stages=[stage])
        home = f"/competitions/{self.competition['id']}"
        self.sheet = "Team,Player 1,Player 2,Paid\n" + "".join(
            f"Team {n},Asha {spelt(n)},Ravi {spelt(n)},Yes\n" for n in range(count)
        )
        sent = self.timed("POST imports", self.api.post, f"{home}/imports", {"text": self.sheet})
        self.timed("POST import/confirm", self.api.post, f"/imports/{sent['id']}/confirmation")
        entries = self.api.get(f"{home}/entries")["items"]
        for entry in entries:
            fee = {"amount": 4000, "method": "cash"}
            payment = self.timed("POST payments", self.api.post, f"/entries/{entry['id']}/payments", fee)
        self.timed("POST draw", self.api.post, f"{home}/draw")
        score = {"games": [[25, 12]]} if rules == "icf" else None
        ready = matches(self.api, self.competition, "ready")
        for match in ready[: len(ready) * 2 // 5]:
            result = score or {"left": list(range(len(match["entries"])))}
            self.timed("POST result", log, self.api, match, "result", **result)
        self.timed("POST calls", self.api.post, f"/events/{self.event['id']}/calls")
        correction = {"result": result, "reason": "Misread", "downstream": "keep"}
        self.timed("POST corrections", self.api.post, f"/matches/{match['id']}/corrections", correction)
        self.timed("POST withdrawal", self.api.post, f"/entries/{entries[-1]['id']}/withdrawal")
        self.ids = {
            "event_id": self.event["id"],
            "competition_id": self.competition["id"],
            "match_id": match["id"],
            "entry_id": entries[0]["id"],
            "player_id": entries[0]["players"][0]["id"],
            "payment_id": payment["id"],
            "import_id": sent["id"],
            "table_id": self.api.get(f"/events/{self.event['id']}/tables")["items"][0]["id"],
            "key": entries[0]["link"].rpartition("/")[2],
            "name": "octa",
            "ladder": "octa",
        }

    def timed(self, name, work, *args, **kw):
        """The quickest time is kept, since the first may start a worker or compile a template."""
        began = perf_counter()
        answer = work(*args, **kw)
        self.times[name] = min(self.times.get(name, 1e9), (perf_counter() - began) * 1000)
        return answer

    def read_everything(self):
        with Database(self.server.database) as self.db:
            with self.db.reading() as tx:
                self.ids["stage_id"] = tx.find(Competition, self.competition["id"]).stages[0].id
            visitor = Visitor(self.server.url)
            visitor.http.cookies.set(SIGN_IN, sign_in_cookie(self))
        paths = {route.path for route in application().routes if "GET" in route.route_handler_map}
        for path in sorted(paths - {*ENDLESS}):
            name = re.sub(r":\w+", "", path)
            if re.search(r"\.(pdf|xlsx|csv)$", name) and not name.startswith("/api"):
                continue  # The same handler serves the API.
            address = re.sub(r"\{(\w+)\}", lambda found: self.ids.get(found[1], "none"), name)
            address += "?places=0" * name.endswith("certificates.pdf")
            for venue in ("Hall A", "Hall B"):
                self.api.patch(f"/events/{self.event['id']}", {"venue": venue})
                answer = self.timed(name, visitor.http.get, address)
                assert answer.status_code < 500, name
            if not answer.is_success:
                del self.times[name]

    def run_commands(self, folder):
        sheet = Path(folder, "sheet.csv")
        sheet.write_text(self.sheet)
        database = ("--database", self.server.database)
        for words in (
            ("token", *database),
            ("backup", f"{folder}/copy.db", *database),
            ("restore", f"{folder}/copy.db", "--database", f"{folder}/other.db"),
            ("entries", "check", str(sheet)),
        ):
            command = [sys.executable, "-m", "tourney", *words]
            self.timed(f"tourney {words[0]}", subprocess.run, command, check=True, capture_output=True)


def spelt(number):
    return "".join("bcdfghjklm"[int(digit)] + "a" for digit in f"{number:04}").title()


def measure(count, rules, stage):
    with tempfile.TemporaryDirectory() as folder, Process(str(Path(folder, "bench.db"))) as server:
        day = Day(server, count, rules, stage)
        day.read_everything()
        day.run_commands(folder)
        return day.times


def limit_of(name):
    is_file = re.search(r"\.(pdf|xlsx|csv|zip)$|^tourney|/(backup|file|export)$", name)
    return PRINTOUT_MS if is_file else PAGE_MS


def main():
    for name in sys.argv[1:] or FORMATS:
        few, many, rules, stage = FORMATS[name]
        usual, large = measure(few, rules, stage), measure(many, rules, stage)
        over = [one for one in usual if usual[one] > limit_of(one)]
        print(f"{name}, {few} and {many} entries: {len(usual)} timed, {len(over)} over the aim at first")
        worst = sorted(usual.keys() & large, key=lambda one: -large[one] / limit_of(one))[:SHOWN]
        for one in dict.fromkeys([*over, *worst]):
            small, big = usual[one], large.get(one, 0)
            print(f"  {small:6.0f} {big:6.0f} ms {big / small:5.1f}x  {one}")


if __name__ == "__main__":
    main()
