"""A made-up festival that uses every rule set, every format and every stored shape, through the API."""

from pathlib import Path
from random import Random

from engine.rules import RULE_SETS
from tests.printing.stories import set_logo
from tests.rigs.people import signed_in
from tests.rigs.rooms import Game
from tests.rigs.stories import draw, log, matches, new_competition, new_event
from tests.sol.test_import import met, small, upload
from tourney.access.actors import first_organization
from tourney.access.staffing import invite_owner

SOL = Path(__file__).parents[1] / "cases/sol"
OWNER = {"login": "meher", "password": "nine white, nine black"}
SHEET = "Team,Player 1,Player 2,Phone\nराणी,गार्गी,हृदय,9000000001\nவெற்றி,கவின்,யாழினி,9000000002\n"


def hold_festival(service):
    """Gives the event. Each rule set has a match that was played out, and one that is in play."""
    api, random = service.owner(), Random(1)
    event = new_event(api, tables=3, venue="Main hall", starts_on=str(service.clock().date()))
    _staff(service, api, event)
    octa = _octa_field(api, event)
    short = {"games": 1, "boards": 2}
    competitions = [
        octa,
        _singles(api, event, "icf", {"format": "swiss", "rounds": 2, "match": short}),
        _singles(api, event, "classic", {"format": "double_elimination", "match": short}),
        _singles(api, event, "freestyle", {"format": "round_robin", "qualify": 2}, {"format": "knockout"}),
        _singles(api, event, "online", {"format": "knockout", "third_place": True}),
    ]
    for competition in competitions:
        first, second, *_later = (one for one in draw(api, competition, lot=1) if one["status"] == "ready")
        _play_out(service, api, first, RULE_SETS[competition["rules"]], random)
        _open(api, second)
        log(api, second, "stroke", pocketed=[1] + [0] * (len(second["entries"]) - 1))
    _mishaps(service, api, event, octa)
    _league(api, event)
    _team_ties(service, api, event)
    _at_home(service, api, octa)
    _federation(service, api, event, competitions[1])
    api.post(f"/events/{event['id']}/rehearsals", {"pace": "paused", "seed": 1})
    return event


def _staff(service, api, event):
    with service.db.writing() as tx:
        key = invite_owner(tx, first_organization(tx).id)
    service.api().post("/accounts", {"key": key, "name": "Meher", **OWNER})
    for name, role in (("Joel", "desk"), ("Sana", "umpire")):
        invitation = api.post(f"/events/{event['id']}/invitations", {"name": name, "role": role})
    key = invitation["url"].rpartition("/")[2]
    service.api().post("/accounts", {"key": key, "name": "Sana", **OWNER, "login": "sana"})
    api.post(f"/events/{event['id']}/umpires", {"name": "Kabir"})
    day = {"date": event["starts_on"], "opens": "09:00", "closes": "20:00"}
    day["breaks"] = [{"start": "13:00", "end": "14:00"}]
    api.patch(f"/events/{event['id']}/floor", {"players_score": True, "days": [day]})


def _octa_field(api, event):
    octa = new_competition(api, event, entries=10)
    path, (first, second, third, fourth) = f"/competitions/{octa['id']}", octa["entries"][:4]
    api.put(f"{path}/registration", {"questions": [{"label": "Hostel", "choices": ["East", "West"]}]})
    sheet = api.post(f"{path}/imports", {"text": SHEET})
    api.post(f"/imports/{sheet['id']}/confirmation")
    api.post(f"{path}/imports", {"text": "Team,Player 1,Player 2\nWing B,Zoya,Arjun\n"})
    api.patch(f"/events/{event['id']}/fee-settings", {"upi_id": "fest@example"})
    api.post(f"/entries/{first['id']}/payments", {"amount": 4000, "method": "cash"})
    wrong = api.post(f"/entries/{second['id']}/payments", {"amount": 400, "method": "upi", "reference": "41"})
    api.post(f"/payments/{wrong['id']}/reversal", {"reason": "A nought was missing"})
    api.post(f"/entries/{third['id']}/waivers", {"reason": "Volunteers"})
    api.post(f"/entries/{fourth['id']}/payment-claims", {"reference": "000000000042"})
    change = {"leaving": first["players"][1]["id"], "joining": {"name": "Farhan"}}
    api.post(f"/entries/{first['id']}/substitutions", change)
    return octa


def _singles(api, event, rules, *stages):
    return new_competition(
        api, event, 4, name=RULE_SETS[rules].title, rules=rules, team_size=1, stages=stages
    )


def _open(api, match):
    log(api, match, "toss", seat=0)
    log(api, match, "start")


def _play_out(service, api, match, rules, random):
    _open(api, match)
    for type in ("stroke", "undo", "pause", "resume"):
        log(api, match, type)
    log(api, match, "stroke", striker=True)
    while match["status"] == "playing":
        service.clock.advance(seconds=9)
        position = match["position"]
        if tie := match["sudden_death"]:
            log(api, match, "sudden_death", side=tie["next"], scored=random.random() < 0.5)
        elif rules.points and match["games"]:
            log(api, match, "board", winner=0, left=9, queen=0)
        else:
            left = position["left"]
            colour = position["seat"] % len(left) if rules.owned else left.index(max(left))
            pocketed = [min(men, random.choice((0, 2, 3))) * (at == colour) for at, men in enumerate(left)]
            queen = position["queen"] == "board" and min(left) < 7
            log(api, match, "stroke", pocketed=pocketed, queen=queen)
    log(api, match, "confirm")


def _mishaps(service, api, event, octa):
    """A wrong result, a dead tablet, a withdrawal and a printed sheet."""
    [playing], [typed] = matches(api, octa, "playing"), matches(api, octa, "ready")
    api.get(f"/matches/{typed['id']}/sheet.pdf")
    log(api, typed, "result", left=[0, 3, 5, 6])
    api.post(f"/matches/{typed['id']}/corrections", {"result": {"left": [3, 0, 5, 6]}, "reason": "Misread"})
    api.post(f"/matches/{playing['id']}/call")
    tables = api.get(f"/events/{event['id']}/tables")["items"]
    api.post(f"/matches/{playing['id']}/call", {"table": tables[-1]["id"]})
    [final] = matches(api, octa, "waiting")
    api.put(
        f"/matches/{final['id']}/booking", {"at": f"{event['starts_on']}T12:00:00Z", "table": tables[0]["id"]}
    )
    slips = api.get(f"/events/{event['id']}/slips")["items"]
    table = api.get(f"/matches/{playing['id']}")["table"]
    old, spare = (service.api(slips[table - 1]["token"]) for _pad in range(2))
    old.http.headers["X-Device"], spare.http.headers["X-Device"] = "old", "spare"
    log(old, playing, "stroke")
    spare.post(f"/matches/{playing['id']}/takeover")
    log(old, playing, "stroke", striker=True, expect=409)
    api.post(f"/entries/{typed['entries'][3]}/withdrawal")


def _league(api, event):
    """Complete, through a play-off, up to a final whose draw was taken back."""
    stages = [{"format": "league", "rounds": 1, "qualify": 3}, {"format": "heats"}]
    league = new_competition(api, event, 8, name="Octa league", stages=stages)
    for match in draw(api, league, lot=1):
        log(api, match, "result", left=[0, 2, 4, 6])
    path = f"/competitions/{league['id']}"
    api.post(f"{path}/playoffs", {"entries": api.get(f"{path}/draw/due")["level"]})
    draw(api, league, lot=1)
    api.post(f"{path}/draw/take-back", {"stage": 2, "round": 1})


def _team_ties(service, api, event):
    stage = {"format": "knockout", "match": {"games": 1}, "tie": {}}
    teams = new_competition(api, event, 2, name="Teams", rules="icf", team_size=3, stages=[stage])
    [tie] = draw(api, teams, lot=1)
    for entry in teams["entries"]:
        a, b, c = (player["id"] for player in entry["players"])
        view = api.put(f"/matches/{tie['id']}/line-ups/{entry['id']}", {"rubbers": [[a], [b], [a, c]]})
    first, second, _third = view["rubbers"]
    log(api, first, "result", games=[[25, 12]])
    squad = service.api(entry["link"].rpartition("/")[2])
    squad.post(f"/matches/{second['id']}/proposal", {"games": [[9, 25]]})


def _at_home(service, api, octa):
    """A profile on the club's ladder, and a short game on the simulated table."""
    api.put("/ladder", {"name": "Club ladder", "public": True})
    profile, entry = service.api().post("/profiles", {"name": "Oviya", "public": True}), octa["entries"][2]
    team = service.api(entry["link"].rpartition("/")[2])
    team.http.headers["X-Profile-Key"] = profile["key"]
    team.post(f"/entries/{entry['id']}/player-claims", {"player": entry["players"][0]["id"]})
    game = Game.open(service)
    game.shoot({"place": 0.5, "angle": 90, "power": 0.5})
    while game.look()["turn"] == game.opened["turn"]:
        game.shoot()
    game.shoot()
    game.seats[0].post(f"{game.path}/departure")


def _federation(service, api, event, swiss):
    """A letterhead, categories, a finished season, and SoL's files both imported and still in preview."""
    set_logo(api, event["id"])
    api.put(f"/events/{event['id']}/signatories", {"signatories": [{"name": "Meher", "title": "Secretary"}]})
    api.put(f"/competitions/{swiss['id']}/eligibility", {"categories": ["women", "juniors"]})
    api.post(
        "/seasons", {"name": "Tour", "scale": "typed", "points": [5, 3], "competitions": {swiss["id"]: 2}}
    )
    upload(api, (SOL / "one-season.sol.gz").read_bytes())
    upload(api, small(matches=[met(1, 1, 2, 25, 9, boards=[{"number": 1, "coins1": 7, "queen": "1"}])]))
    owner = signed_in(service)
    owner.open("/manage/sol")
    owner.submit("/manage/sol", files={"file": ("one-event.sol", (SOL / "one-event.sol").read_bytes())})
