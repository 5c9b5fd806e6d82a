"""A competition that a test runs through the API, naming entries by their seeds."""

from tests.rigs import stories
from tests.rigs.paper import page_texts
from tests.rigs.stories import log


class Running:
    def __init__(self, api, entries, *stages, event=None, **details):
        octa = stages[0]["format"] in ("heats", "league")
        details = ({} if octa else {"rules": "icf", "team_size": 1}) | details
        stages = [stage if octa else {"match": {"games": 1}, **stage} for stage in stages]
        self.api = api
        self.competition = stories.new_competition(api, event, entries, stages=stages, **details)
        self.ids = [None, *(entry["id"] for entry in self.competition["entries"])]
        self.id = self.competition["id"]
        self.url = f"/competitions/{self.id}"

    def enter(self):
        self.ids.append(stories.enter(self.api, self.competition, len(self.ids))["id"])
        return self.ids[-1]

    def draw(self, **body):
        self.api.post(f"{self.url}/draw", body)
        return self

    def change(self, expect=None, **body):
        return self.api.post(f"{self.url}/draw/changes", body, expect=expect)

    def matches(self, status=None, **fields):
        found = stories.matches(self.api, self.competition, status)
        return [m for m in found if (status or m["status"] != "void") and fields.items() <= m.items()]

    def __getitem__(self, name):
        return self.matches(name=name)[-1]

    def seeds(self, match):
        match = self[match] if isinstance(match, str) else match
        return [self.ids.index(entry) or None for entry in match["entries"]]

    def round(self, number, stage=1):
        return [self.seeds(match) for match in self.matches(round=number, stage=stage)]

    def log(self, name, type, **fields):
        return stories.log(self.api, self[name], type, **fields)

    def play_by_seed(self, **only):
        """The better seed always finishes ahead."""
        while ready := self.matches("ready", **only):
            for match in ready:
                seeds = self.seeds(match)
                if len(seeds) == 2 and self.competition["rules"] == "icf":
                    result = {"games": [[25, 12] if seeds[0] < seeds[1] else [12, 25]]}
                else:
                    result = {"places": [sorted(seeds).index(seed) + 1 for seed in seeds]}
                stories.log(self.api, match, "result", **result)

    def correct(self, match, result, expect=None, **fields):
        match = self[match] if isinstance(match, str) else match
        body = {"result": result, "reason": "The sheet was misread", **fields}
        return self.api.post(f"/matches/{match['id']}/corrections", body, expect=expect)

    def due(self):
        return self.api.get(f"{self.url}/draw/due")


class Event(Running):
    def withdraw(self, seed, **body):
        self.api.post(f"/entries/{self.ids[seed]}/withdrawal", body)

    def reinstate(self, seed, expect=None, **body):
        return self.api.post(f"/entries/{self.ids[seed]}/reinstatement", body, expect=expect)

    def rows(self, **query):
        rows = self.api.get(f"{self.url}/standings", **query)["items"]
        return {self.ids.index(row["entry"]): row for row in rows}

    def column(self, key, **query):
        return {seed: row[key] for seed, row in self.rows(**query).items()}

    def between(self, one, other):
        [match] = [m for m in self.matches(parent=None) if set(self.seeds(m)) == {one, other}]
        return match

    def beat(self, winner, loser):
        match = self.between(winner, loser)
        log(
            self.api,
            match,
            "result",
            games=[[25 if seed == winner else 12 for seed in self.seeds(match)]],
        )

    def start(self, match):
        match = self[match] if isinstance(match, str) else match
        log(self.api, match, "toss", seat=0)
        log(self.api, match, "start")
        return match

    def set_games(self, games):
        stages = self.api.get(self.url)["stages"]
        self.api.patch(self.url, {"stages": [{**stage, "match": {"games": games}} for stage in stages]})

    def line_up(self, tie, rubbers):
        for entry in self.competition["entries"]:
            if entry["id"] in tie["entries"]:
                named = [[entry["players"][number % 3]["id"]] for number in range(rubbers)]
                answer = self.api.put(f"/matches/{tie['id']}/line-ups/{entry['id']}", {"rubbers": named})
        return answer["rubbers"]

    def tie(self, match):
        return self.api.get(f"/matches/{match['id']}/tie")

    def certificates(self):
        return " ".join(page_texts(self.api.get(f"{self.url}/certificates.pdf")))
