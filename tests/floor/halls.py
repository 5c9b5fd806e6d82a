"""Events for the floor's tests, set up through the API."""

from datetime import UTC, datetime, timedelta

from tests.rigs.stories import draw, log, matches, new_competition, new_event

TWO_PM = datetime(2027, 3, 1, 8, 30, tzinfo=UTC)
"""14:00 in Kolkata."""
NAMES = ["Asha", "Ravi", "Meher", "Ishaan", "ஓவியா", "Zoë van der Merwe", "ثنا", "श्रीकृष्ण"]


def knockout(api, event, name, team_size=1, **more):
    details = {"rules": "icf", "fee": 0, "stages": [{"format": "knockout", "match": {"games": 1}}], **more}
    return new_competition(api, event, name=name, team_size=team_size, **details)


def singles_and_doubles(api, tables=3, count=4):
    """Everyone plays in both. Both are drawn."""
    event = new_event(api, tables=tables)
    singles, doubles = knockout(api, event, "Singles"), knockout(api, event, "Doubles", 2)
    for seed, name in enumerate(NAMES[:count], 1):
        body = {"players": [{"name": name}], "seed": seed}
        singles["entries"].append(api.post(f"/competitions/{singles['id']}/entries", body))
    people = [{"id": entry["players"][0]["id"]} for entry in singles["entries"]]
    for seed in range(count // 2):
        body = {"players": people[2 * seed : 2 * seed + 2], "seed": seed + 1}
        doubles["entries"].append(api.post(f"/competitions/{doubles['id']}/entries", body))
    draw(api, singles)
    draw(api, doubles)
    return event, singles, doubles


def at(event):
    return f"/events/{event['id']}"


def tables_of(api, event):
    return [table["id"] for table in api.get(f"{at(event)}/tables")["items"]]


def calls(api, event):
    """The number of each called match's table."""
    return {call["match"]: call["table_number"] for call in api.get(f"{at(event)}/calls")["items"]}


def waits(api, event):
    return {item["match"]: item["wait"] for item in api.get(f"{at(event)}/queue")["items"]}


def finish(api, match_id):
    """The sides finish in the order they sit."""
    match = api.get(f"/matches/{match_id}")
    return log(api, match, "result", places=list(range(1, len(match["entries"]) + 1)))


def ready(api, competition):
    return [match["id"] for match in matches(api, competition, "ready")]


def minutes_after(start, text):
    return (datetime.fromisoformat(text) - start) / timedelta(minutes=1)
