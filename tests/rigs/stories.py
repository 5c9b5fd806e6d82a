"""The steps that many tests begin with, taken through the API."""

import uuid

FIRST_NAMES = [
    "Asha",
    "Ravi",
    "Meher",
    "Ishaan",
    "Oviya",
    "Joel",
    "Sana",
    "Rudra",
    "Tanvi",
    "Kabir",
    "Devika",
]


def new_event(api, **details):
    body = {"name": "Spring Fest", "timezone": "Asia/Kolkata", "currency": "INR", "tables": 2}
    return api.post("/events", body | details)


def new_competition(api, event=None, entries=0, **details):
    """Octa heats unless told otherwise. Its `entries`, "Team 1" onwards, are seeded in that order."""
    body = {
        "name": "Octa Carrom",
        "rules": "octa",
        "team_size": 2,
        "fee": 4000,
        "stages": [{"format": "heats"}],
    }
    competition = api.post(f"/events/{(event or new_event(api))['id']}/competitions", body | details)
    competition["entries"] = [enter(api, competition, number + 1) for number in range(entries)]
    return competition


def enter(api, competition, number, **details):
    size = competition["team_size"]
    players = [
        {"name": f"{FIRST_NAMES[(number * size + n) % len(FIRST_NAMES)]} {number}"} for n in range(size)
    ]
    body = {"name": f"Team {number}", "players": players, "seed": number}
    return api.post(f"/competitions/{competition['id']}/entries", body | details)


def draw(api, competition, **body):
    api.post(f"/competitions/{competition['id']}/draw", body)
    return matches(api, competition)


def matches(api, competition, status=None):
    items = api.get(f"/competitions/{competition['id']}/matches")["items"]
    return [match for match in items if status in (None, match["status"])]


def log(api, match, type, expect=None, **fields):
    """Add an entry to a match's log, and bring `match` up to date with the answer."""
    body = {"id": str(uuid.uuid4()), "after": match["seq"], "type": type, **fields}
    answer = api.post(f"/matches/{match['id']}/log", body, expect=expect)
    if expect is None:
        match.update(answer)
    return answer
