"""Two-sided competitions, played by typing results."""

from tests.rigs.stories import log, matches, new_competition


def singles(api, entries, *stages, **details):
    setups = [{"match": {"games": 1}} | stage for stage in stages]
    return new_competition(
        api, entries=entries, **({"rules": "icf", "team_size": 1, "stages": setups} | details)
    )


def enter_games(api, competition, games):
    """Each is (entry number, entry number, the first one's points, the second one's points)."""
    ready = {frozenset(match["entries"]): match for match in matches(api, competition, "ready")}
    for first, second, *points in games:
        ids = [competition["entries"][number - 1]["id"] for number in (first, second)]
        match = ready[frozenset(ids)]
        log(api, match, "result", games=[points if match["entries"] == ids else points[::-1]])


def play_ready(api, competition, lot):
    for match in matches(api, competition, "ready"):
        log(api, match, "result", games=[lot.sample([25, lot.randrange(25)], 2)])


def table(api, competition, *keys, **query):
    items = api.get(f"/competitions/{competition['id']}/standings", **query)["items"]
    return [(int(row["name"].split()[-1]), *(row.get(key) for key in keys)) for row in items]
