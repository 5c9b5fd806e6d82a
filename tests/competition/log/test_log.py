import html
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, matches, new_competition
from tourney.access.links import link_key
from tourney.competition.lifecycle import put_on_table
from tourney.competition.matches.tables import Match
from tourney.events.tables import Event
from tourney.storage.transaction import event_topic


def started(api, entries=13, **stage):
    competition = new_competition(api, entries=entries, stages=[{"format": "heats", **stage}])
    match = next(match for match in draw(api, competition) if len(match["entries"]) == 4)
    log(api, match, "toss", seat=0)
    log(api, match, "start")
    return competition, match


def seated_later(api, competition):
    return {
        entry for match in matches(api, competition) if match["round"] > 1 for entry in match["entries"]
    } - {None}


def test_nobody_goes_on_until_sudden_death_is_entered_and_confirmed(api):
    competition, match = started(api)
    log(api, match, "set_position", position={"left": [3, 1, 5, 1]})
    log(api, match, "time_up")
    assert match["status"] == "playing"

    first = match["sudden_death"]["next"]
    log(api, match, "sudden_death", side=first, scored=False)
    second = match["sudden_death"]["next"]
    log(api, match, "sudden_death", side=second, scored=True)
    assert ({first, second}, match["status"], seated_later(api, competition)) == ({1, 3}, "over", set())

    log(api, match, "confirm")
    assert match["result"]["places"][second] == 1
    assert seated_later(api, competition) == {match["entries"][second]}


def test_sudden_death_for_second_place_leaves_the_counts_alone(api):
    competition, match = started(api, 16, advance=2)
    log(api, match, "result", left=[1, 3, 3, 5])
    assert match["status"] == "playing"
    while match["sudden_death"]:
        side = match["sudden_death"]["next"]
        log(api, match, "sudden_death", side=side, scored=side == 2)
    log(api, match, "confirm")

    assert (match["result"]["places"], match["result"]["left"]) == ([1, 3, 2, 4], [1, 3, 3, 5])
    assert seated_later(api, competition) == {match["entries"][0], match["entries"][2]}


def test_an_absent_team_is_placed_last_and_the_other_three_play(api):
    [match] = draw(api, new_competition(api, entries=4))
    log(api, match, "walkover", absent=[1])
    log(api, match, "toss", seat=0)
    log(api, match, "start")
    log(api, match, "stroke")
    assert match["position"]["seat"] == 2

    log(api, match, "result", left=[2, 6, 4, 6])
    assert match["result"]["places"] == [1, 4, 2, 3]


def test_an_entry_sent_again_counts_once(api):
    _, match = started(api, 4)
    path, body = (
        f"/matches/{match['id']}/log",
        {"id": "r", "after": 2, "type": "result", "left": [1, 2, 3, 4]},
    )

    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda _: api.post(path, body), range(4)))

    assert {(answer["seq"], answer["status"]) for answer in answers} == {(3, "finished")}
    assert api.post(path, body | {"after": 3})["seq"] == 3
    assert "already used" in api.post(path, body | {"left": [4, 3, 2, 1]}, expect=409)["detail"]


def test_an_entry_against_an_old_sequence_is_told_what_it_missed(api):
    _, match = started(api, 4)
    behind = dict(match)
    log(api, match, "stroke", pocketed=[1, 0, 0, 0])

    problem = log(api, behind, "stroke", expect=409)

    assert [(told["seq"], told["entry"]["pocketed"]) for told in problem["missed"]] == [(3, [1, 0, 0, 0])]


@sqlite_only
def test_a_log_that_is_read_back_can_be_sent_to_another_match(api):
    (_, played), [fresh] = started(api, 4), draw(api, new_competition(api, entries=4))
    log(api, played, "stroke", seat=2, pocketed=[0, 0, 1, 0])
    log(api, played, "set_position", position={"left": [3, 4, 5, 6]})

    for row in api.get(f"/matches/{played['id']}/log")["items"]:
        fresh = api.post(f"/matches/{fresh['id']}/log", row["entry"])

    assert (fresh["position"], fresh["clock"]) == (played["position"], played["clock"])


def test_an_impossible_stroke_is_refused_and_changes_nothing(api):
    _, match = started(api, 4)
    log(api, match, "set_position", position={"left": [2, 5, 6, 6], "queen": 1})

    assert "2" in log(api, match, "stroke", pocketed=[3, 0, 0, 0], expect=400)["detail"]
    assert "queen" in log(api, match, "stroke", queen=True, expect=400)["detail"]
    assert log(api, match, "stroke", pocket=[1], expect=400)["field"] == "pocket"
    assert api.get(f"/matches/{match['id']}") == match

    log(api, match, "result", left=[1, 2, 3, 4])
    assert "finished" in log(api, match, "stroke", expect=409)["detail"]


def test_a_match_and_its_clock_outlive_the_server(service, api):
    _, match = started(api, 4)
    log(api, match, "stroke", pocketed=[1, 0, 0, 0])
    service.stop()
    service.clock.advance(minutes=5)
    service.start()

    log(api, match, "pause")
    log(api, match, "undo")
    log(api, match, "undo")

    assert 300 <= match["clock"]["elapsed"] < 360
    assert match["position"]["left"] == [6, 6, 6, 6]


def test_a_stroke_made_before_the_bell_counts_however_late_it_arrives(service, api):
    _, match = started(api, 4)
    in_time = service.clock() + timedelta(minutes=14)
    service.clock.advance(minutes=40)

    for _ in range(2):
        log(api, match, "stroke", pocketed=[1, 0, 0, 0], at=in_time.isoformat())

    assert match["position"]["left"][0] == 4


def test_a_slip_is_good_for_its_own_table_only(service, api):
    competition = new_competition(api, entries=8)
    here, elsewhere = draw(api, competition)[:2]
    with service.db.writing() as tx:
        event = tx.find(Event, competition["event"])
        put_on_table(tx, tx.find(Match, here["id"]), event.tables[0])
        umpire = service.api(link_key(event.tables[0]))

    log(umpire, here, "toss")
    log(umpire, elsewhere, "toss", expect=403)
    log(service.api(), here, "start", expect=401)
    umpire.post(f"/entries/{competition['entries'][0]['id']}/withdrawal", expect=403)


def test_a_spare_pad_takes_over_and_the_old_ones_entries_go_to_the_organizer(service, api):
    _, match = started(api, 4)
    old, spare = service.api(api.token), service.api(api.token)
    old.http.headers["X-Device"], spare.http.headers["X-Device"] = "old", "spare"
    log(old, match, "stroke", pocketed=[1, 0, 0, 0])
    assert log(spare, match, "stroke", expect=409)["held"]

    spare.post(f"/matches/{match['id']}/takeover")
    late = {"id": "late", "after": 3, "type": "stroke", "seat": 0, "pocketed": [2, 0, 0, 0]}
    for _ in range(2):
        assert old.post(f"/matches/{match['id']}/log", late, expect=409)["handed_over"]
    [waiting] = api.get(f"/matches/{match['id']}/late-log-entries")["items"]

    organizer = signed_in(service)
    assert "pocketed 2 × blue" in organizer.open(f"/manage/matches/{match['id']}")
    organizer.submit(f"/manage/matches/{match['id']}/late-log-entries", {"add": waiting["id"]})
    assert api.get(f"/matches/{match['id']}")["position"]["left"][0] == 3
    api.post(f"/late-log-entries/{waiting['id']}/decision", {"add": True}, expect=409)


def test_late_entries_are_compared_with_the_log_and_taken_together_or_not_at_all(service, api):
    _, match = started(api, 4)
    old, spare, path = service.api(api.token), service.api(api.token), f"/matches/{match['id']}"
    old.http.headers["X-Device"], spare.http.headers["X-Device"] = "old", "spare"
    log(old, match, "stroke")
    spare.post(f"{path}/takeover")
    pots = [
        {"seat": 1, "pocketed": [0, 1, 0, 0]},
        {"seat": 2, "pocketed": [0, 0, 4, 0]},
        {"seat": 2, "pocketed": [0, 0, 3, 0]},
    ]
    for pot in pots:
        log(old, match, "stroke", expect=409, **pot)
    log(spare, match, "stroke", **pots[0])
    repeated, missing, impossible = (one["id"] for one in api.get(f"{path}/late-log-entries")["items"])

    organizer = signed_in(service)
    organizer.open(f"/manage{path}")
    ticked = [f'value="{id}" checked' in organizer.page.text for id in (repeated, missing, impossible)]
    assert ticked == [False, True, True]
    decision = f"{path}/late-log-entries/decision"
    assert "pocketed 3 × yellow" in api.post(decision, {"add": [missing, impossible]}, expect=400)["detail"]
    assert api.post(decision, {"add": [missing], "drop": [repeated, impossible]})["position"]["left"] == [
        6,
        5,
        2,
        6,
    ]
    assert api.get(f"{path}/late-log-entries")["items"] == []


def sent_late(service, api, match, *entries):
    """By a pad that last saw the match as `match` has it. Gives what then needs the organizer."""
    pad = service.api(api.token)
    pad.http.headers["X-Device"] = "pad"
    for number, entry in [*enumerate(entries)] * 2:
        sent = {"id": f"late {number}", "after": match["seq"], **entry}
        assert pad.post(f"/matches/{match['id']}/log", sent, expect=409)["handed_over"]
    return needs_you(api, match)


def needs_you(api, match):
    event = api.get(f"/competitions/{match['competition']}")["event"]
    alerts = api.get(f"/events/{event}/alerts")["items"]
    return [alert["text"] for alert in alerts if alert["kind"] == "late_log_entries"]


PLAYED_OUT = [
    {"type": "set_position", "position": {"left": [6, 2, 5, 4]}},
    {"type": "stroke", "seat": 2, "pocketed": [0, 0, 1, 0]},
    {"type": "undo"},
    {"type": "time_up"},
    {"type": "confirm"},
]


@pytest.mark.parametrize("has_seen_the_result", [False, True])
def test_a_pads_result_reaches_the_organizer_beside_the_one_typed_meanwhile(
    service, api, has_seen_the_result
):
    competition, match = started(api, 4)
    log(api, match if has_seen_the_result else dict(match), "result", left=[6, 2, 4, 5])

    [alert] = sent_late(service, api, match, *PLAYED_OUT)

    pads, typed = (re.findall(r"(\d) left", part) for part in alert.split("On the record"))
    assert (pads, typed) == ([*"6254"], [*"6245"])
    assert "another result" in signed_in(service).open(f"/manage/events/{competition['event']}")


@sqlite_only
@pytest.mark.parametrize(
    ("typed", "entries", "alerts"),
    [
        ({"left": [6, 2, 5, 4]}, PLAYED_OUT, 0),
        ({"places": [4, 1, 3, 2]}, PLAYED_OUT, 0),
        ({"left": [6, 1, 5, 4]}, PLAYED_OUT, 1),
        ({"left": [6, 2, 5, 2]}, PLAYED_OUT, 1),
        ({"left": [6, 2, 5, 4]}, PLAYED_OUT[:2], 1),
    ],
)
def test_late_entries_need_the_organizer_unless_they_agree_with_the_result(
    service, api, typed, entries, alerts
):
    _, match = started(api, 4)
    log(api, dict(match), "result", **typed)

    assert len(sent_late(service, api, match, *entries)) == alerts


@sqlite_only
@pytest.mark.parametrize(
    ("rules", "typed", "entries"),
    [
        ("octa", {"left": [6, 2]}, [{"type": "result", "left": [1, 3]}]),
        ("icf", {"games": [[25, 3], [25, 4]]}, [{"type": "result", "games": [[25, 3], [4, 25], [5, 25]]}]),
        ("icf", {"games": [[25, 3], [25, 4]]}, [{"type": "retirement", "side": 0}]),
        ("icf", {"games": [[25, 3], [25, 4]]}, [{"type": "concede", "side": 0, "what": "match"}]),
    ],
)
def test_the_organizer_can_take_the_pads_result_as_a_correction(service, api, rules, typed, entries):
    (match,) = draw(api, new_competition(api, entries=2, rules=rules, stages=[{"format": "knockout"}]))
    log(api, dict(match), "result", **typed)
    assert sent_late(service, api, match, {"type": "toss"}, {"type": "start"}, *entries)
    organizer = signed_in(service)
    organizer.open(f"/manage/matches/{match['id']}")
    preview = html.unescape(re.search(r'href="([^"]*/effect[^"]*)', organizer.page.text)[1])

    organizer.open(preview)
    organizer.submit(preview, {"reason": "The umpire is right"})

    assert needs_you(api, match) == []


def test_a_withdrawal_settles_a_match_in_play_and_can_be_undone(api):
    competition = new_competition(api, entries=4, rules="icf", team_size=1, stages=[{"format": "knockout"}])
    match = draw(api, competition)[0]
    log(api, match, "toss", seat=0)
    log(api, match, "start")
    leaver, stayer = match["entries"]

    api.post(f"/entries/{leaver}/withdrawal")
    assert api.get(f"/matches/{match['id']}")["result"]["ending"] == "retirement"
    assert seated_later(api, competition) == {stayer}

    api.post(f"/entries/{leaver}/reinstatement")
    assert api.get(f"/matches/{match['id']}")["status"] == "playing"
    assert seated_later(api, competition) == set()


@sqlite_only
def test_a_match_keeps_the_options_it_started_with(service, api):
    competition, playing = started(api, 8)
    with service.db.writing() as tx:
        tx.find(Match, playing["id"]).stage.options = {"minutes": 10}
        tx.touch(event_topic(competition["event"]))

    limits = {match["id"] == playing["id"]: match["clock"]["limit"] for match in matches(api, competition)}
    assert limits == {True: 900, False: 600}


@sqlite_only
def test_typed_counts_are_shown_as_the_position_and_outlast_sudden_death(api):
    _, match = started(api)

    assert log(api, match, "result", left=[3, 1, 5, 1])["position"]["left"] == [3, 1, 5, 1]
    log(api, match, "sudden_death", side=match["sudden_death"]["next"], scored=True)
    assert log(api, match, "confirm")["position"]["left"] == [3, 1, 5, 1]


@sqlite_only
def test_a_match_settled_by_a_withdrawal_shows_the_score_of_a_walkover(api):
    competition = new_competition(api, entries=2, rules="icf", stages=[{"format": "knockout"}])
    (final,) = draw(api, competition)

    api.post(f"/entries/{final['entries'][0]}/withdrawal", {})

    assert api.get(f"/matches/{final['id']}")["games"] == [[0, 25], [0, 25]]
