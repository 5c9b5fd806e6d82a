import re

import pytest

from engine.match import read_entry
from tests.rigs.pad import call_to_table, slip_url
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, new_competition, new_event
from tourney.access.links import link_key
from tourney.entries.tables import Entry
from tourney.pad.runtime import pad_version
from tourney.pad.words import pad_words
from tourney.web.assets import assets

ONE_GAME = {"rules": "icf", "team_size": 1, "stages": [{"format": "knockout", "match": {"games": 1}}]}


def first_table(service, event):
    """A client with its slip, and the address of what it shows."""
    key = slip_url(service, event).rpartition("/")[2]
    slip = service.api(key)
    slip.http.headers["x-pad-version"] = pad_version()
    return slip, f"{service.url}/api/pad/tables/{key.split('-')[1]}"


def pad_of(service, match):
    return f"{service.url}/api/pad/matches/{match['id']}"


def test_a_slip_opens_no_other_table_and_no_match_that_is_not_at_its_own(service, api):
    event = new_event(api)
    [first] = draw(api, new_competition(api, event, entries=4))
    slip, mine = first_table(service, event)

    slip.get(pad_of(service, first), expect=403)
    service.api(slip_url(service, event, 2).rpartition("/")[2]).get(mine, expect=403)
    service.api().get(mine, expect=401)


def test_a_slip_follows_its_own_table_from_match_to_match(service, api):
    event = new_event(api)
    first, second, _final = draw(api, new_competition(api, event, entries=8))
    slip, mine = first_table(service, event)
    assert slip.get(mine)["match"] is None

    call_to_table(service, event, first)
    view = slip.get(mine)["match"]
    assert (view["title"], view["phase"], len(view["seats"])) == ("Table 1 · Heat 1", "toss", 8)
    assert view["grace_ends"]

    log(slip, first, "result", left=[3, 1, 4, 5])
    assert slip.get(mine)["match"]["phase"] == "finished"

    call_to_table(service, event, second)
    table = slip.get(mine)
    assert table["match"]["id"] == second["id"]
    assert table["previous"].startswith("Heat 1 is won by Team")


def test_a_pad_whose_match_has_moved_says_to_which_table(service, api):
    event = new_event(api)
    first, second, _final = draw(api, new_competition(api, event, entries=8))
    slip, mine = first_table(service, event)
    call_to_table(service, event, first)

    call_to_table(service, event, first, table=2)

    assert slip.get(mine)["previous"].startswith("Heat 1 has moved to table 2.")
    call_to_table(service, event, second)
    service.clock.advance(minutes=1)
    log(slip, second, "result", left=[3, 1, 4, 5])
    assert slip.get(mine)["match"]["id"] == second["id"]


@sqlite_only
def test_a_tables_public_code_shows_the_match_that_its_pad_does(service, api):
    event = new_event(api)
    for match in draw(api, new_competition(api, event, entries=8))[:2]:
        call_to_table(service, event, match)
        service.clock.advance(minutes=1)
    slip, mine = first_table(service, event)

    public = slip.http.get(f"{service.url}/t/{mine.rpartition('/')[2]}", follow_redirects=False)

    assert public.headers["location"].endswith(slip.get(mine)["match"]["id"])


@sqlite_only
def test_an_old_pad_and_the_control_room_are_both_told_to_reload_it(service, api):
    event = new_event(api)
    call_to_table(service, event, draw(api, new_competition(api, event, entries=4))[0])
    (slip, mine), organizer = first_table(service, event), signed_in(service)
    slip.get(mine)
    assert "reload it" not in organizer.open(f"/manage/events/{event['id']}")

    del slip.http.headers["x-pad-version"]

    assert slip.get(mine)["match"]["subtitle"].startswith("Reload this page")
    assert "reload it" in organizer.open(f"/manage/events/{event['id']}")


@sqlite_only
def test_only_a_good_slip_or_an_umpire_opens_the_page(service, api):
    event = new_event(api)
    (match,) = draw(api, new_competition(api, event, entries=4))
    path = "/umpire/" + slip_url(service, event).rpartition("/")[2]
    stranger = service.visitor()

    assert "Table 1" in stranger.open(path)
    assert stranger.page.headers["cache-control"].startswith("private, max-age")
    assert "no longer valid" in stranger.open(path + "x", expect=404)
    assert "Final" in signed_in(service, "umpire", event).open(f"/manage/matches/{match['id']}/pad")
    signed_in(service, "desk", event).open(f"/manage/matches/{match['id']}/pad", expect=403)


def answered(action):
    """The entry that a pad makes from the first answer to every question."""
    flat = dict(action["entry"])
    for field in action.get("fields", []):
        if field["kind"] == "one":
            flat |= field["choices"][0]["sets"]
        else:
            flat[field["name"]] = {"many": [0], "number": 1, "text": "Because"}[field["kind"]]
    tree = {}
    for path, value in flat.items():
        *parents, leaf = path.split(".")
        branch = tree
        for parent in parents:
            branch = branch.setdefault(parent, {})
        branch[leaf] = value
    return as_lists(tree)


def as_lists(tree):
    if not isinstance(tree, dict):
        return tree
    values = {key: as_lists(value) for key, value in tree.items()}
    return list(values.values()) if "0" in values else values


@sqlite_only
@pytest.mark.parametrize(
    ("rules", "options", "length", "by_other_means"),
    [
        ("octa", {"stroke_seconds": 15}, {}, set()),
        ("icf", {"stroke_seconds": 15}, {"minutes": 30}, set()),
        # With no clocks there is none to set or run out, and the only game's score is the result.
        ("classic", {}, {}, {"set_clock", "timeout", "game"}),
        ("online", {}, {"games": 3}, {"set_clock"}),
        ("freestyle", {}, {"games": 3}, {"set_clock", "timeout", "board"}),
    ],
)
def test_the_pad_has_a_form_for_every_entry_that_is_allowed(
    service, api, rules, options, length, by_other_means
):
    stage = {"format": "knockout", "match": length, "options": options}
    (match,) = draw(api, new_competition(api, entries=2, rules=rules, stages=[stage]))
    log(api, match, "toss")
    log(api, match, "start")
    if rules == "icf":
        log(api, match, "board", winner=0, left=2)

    view = api.get(pad_of(service, match))["match"]

    for action in view["actions"].values():
        read_entry(answered(action))
    offered = {action["entry"]["type"] for action in view["actions"].values()}
    assert set(view["allowed"]) - offered == {"stroke", *by_other_means}


def test_the_scripts_use_only_words_that_they_are_given():
    scripts = b"".join(asset.body for name, asset in assets().items() if name.startswith("pad/")).decode()

    assert set(re.findall(r'say\("(\w+)"', scripts)) <= pad_words().keys()
    assert [key for key in pad_words() if key not in scripts] == []


def links(service, match):
    with service.db.reading() as tx:
        rows = [tx.find(Entry, id) for id in match["entries"]]
        return [link_key(row) for row in rows]


def test_a_players_result_counts_only_when_the_opponent_confirms_it(service, api):
    event = new_event(api)
    match, other, _final = draw(api, new_competition(api, event, entries=4, **ONE_GAME))
    mine, theirs = map(service.api, links(service, match))
    path, score = f"/matches/{match['id']}/proposal", {"games": [[25, 12]]}
    mine.post(path, score, expect=403)
    api.patch(f"/events/{event['id']}/floor", {"players_score": True})

    service.api(links(service, other)[0]).post(path, score, expect=403)
    mine.post(path, {"games": [[99, 3]]}, expect=400)
    seen = mine.post(path, score)
    latest = mine.post(path, {"games": [[25, 21]]})
    mine.post(f"{path}/confirmation", {"proposal": latest["id"]}, expect=403)
    theirs.post(f"{path}/confirmation", {"proposal": seen["id"]}, expect=409)
    assert api.get(f"/matches/{match['id']}")["status"] == "ready"

    finished = theirs.post(f"{path}/confirmation", {"proposal": theirs.get(path)["id"]})

    assert (finished["status"], finished["games"]) == ("finished", [[25, 21]])


@sqlite_only
def test_players_score_their_table_from_their_own_pages(service, api):
    event = new_event(api)
    (match,) = draw(api, new_competition(api, event, entries=4))
    first, second, *_others = (f"/team/{key}/score" for key in links(service, match))
    one, two = service.visitor(), service.visitor()
    assert "the umpires enter the results" in one.open(first)
    api.patch(f"/events/{event['id']}/floor", {"players_score": True})

    one.open(first)
    assert "Sides are level" in one.submit(first, {f"left.{side}": 2 for side in range(4)}, expect=400)
    assert "Waiting for an opponent" in one.submit(first, {f"left.{side}": 4 - side for side in range(4)})
    assert "Is this the result?" in two.open(second)
    assert "no match to score" in two.submit(f"{second}/confirmation")

    assert api.get(f"/matches/{match['id']}")["result"]["places"] == [4, 3, 2, 1]


@pytest.fixture
def own_table(service, api):
    """A game that its two players score, with each one's client."""
    event = new_event(api)
    api.patch(f"/events/{event['id']}/floor", {"players_score": True})
    (match,) = draw(api, new_competition(api, event, entries=2, **ONE_GAME))
    return match, *map(service.api, links(service, match))


def play(player, match, type, expect=None, **fields):
    body = {"id": f"{match['seq']} {type}", "after": match["seq"], "type": type, **fields}
    answer = player.post(f"/matches/{match['id']}/players-log", body, expect=expect)
    match.update({} if expect else answer)


def win_every_board(player, match):
    play(player, match, "toss")
    play(player, match, "start")
    for _ in range(3):
        play(player, match, "board", winner=0, left=9)


def test_players_enter_boards_and_only_the_one_who_did_not_enter_the_last_confirms(service, own_table):
    match, mine, theirs = own_table
    win_every_board(mine, match)
    play(mine, match, "confirm", expect=403)
    assert [player.get(pad_of(service, match))["match"]["main"] for player in (mine, theirs)] == [
        [],
        ["confirm"],
    ]

    play(theirs, match, "undo")
    mine.get(f"/matches/{match['id']}/proposal", expect=404)
    play(theirs, match, "board", winner=0, left=8)
    play(theirs, match, "confirm", expect=403)
    last_seen = dict(match)
    play(mine, match, "confirm")
    play(mine, last_seen, "confirm")

    assert (match["status"], match["games"]) == ("finished", [[25, 0]])
    assert last_seen == match


@sqlite_only
def test_a_player_cannot_finish_a_match_alone_or_write_over_an_umpire(service, api, own_table):
    match, mine, _theirs = own_table
    play(mine, match, "result", games=[[25, 0]], expect=403)
    play(mine, match, "walkover", absent=[1], expect=403)
    log(mine, match, "toss", expect=403)

    api.http.headers["X-Device"] = "the umpire's tablet"
    log(api, match, "toss")

    play(mine, match, "start", expect=409)


@sqlite_only
def test_a_typed_result_that_differs_from_the_players_boards_is_pointed_out(service, api, own_table):
    match, mine, theirs = own_table
    win_every_board(mine, match)
    theirs.post(f"/matches/{match['id']}/proposal", {"games": [[25, 9]]})
    play(mine, match, "confirm", expect=409)
    page, winner = f"/team/{mine.token}/score", service.visitor()

    assert "25–0" in winner.open(page)
    winner.submit(f"{page}/confirmation")

    finished = api.get(f"/matches/{match['id']}")
    assert (finished["games"], len(finished["warnings"])) == ([[25, 9]], 1)


@sqlite_only
def test_a_tablet_is_sent_only_the_rows_that_it_lacks_and_a_player_none(service, api):
    competition = new_competition(api, entries=2, rules="icf", stages=[{"format": "knockout"}])
    [match] = draw(api, competition)
    for id, type in (("a", "toss"), ("b", "start"), ("c", "stroke")):
        match = api.post(f"/matches/{match['id']}/log", {"id": id, "after": match["seq"], "type": type})
    path = f"{service.url}/api/pad/matches/{match['id']}"

    def sent(rows, last):
        screen = api.get(path, rows=rows, last=last)
        return screen["kept"], [row["id"] for row in screen["rows"]]

    assert [sent(2, "b"), sent(3, "c")] == [(2, ["c"]), (3, [])]
    assert sent(0, "") == sent(2, "of another log") == sent(9, "c") == (0, ["a", "b", "c"])
    player = service.api(competition["entries"][0]["link"].rpartition("/")[2]).get(path, rows=0)
    assert (player["facts"], player["rows"]) == (None, [])


def test_a_slip_can_begin_only_the_match_that_its_table_was_offered(service, api):
    event = new_event(api, tables=1)
    _first, second, third, _final = draw(api, new_competition(api, event, entries=12))
    api.post(f"/events/{event['id']}/calls")
    [slip] = api.get(f"/events/{event['id']}/slips")["items"]
    umpire, path = service.api(slip["token"]), f"{service.url}/api/pad/tables/{slip['table']}/next"
    offer = umpire.get(path)

    for match, status in ((third, 404), (second, 201)):
        umpire.post(
            path,
            {"match": match["id"], "entries": match["entries"], "ticket": offer["ticket"]},
            expect=status,
        )

    log(umpire, third, "toss", expect=403)
    assert log(umpire, second, "toss")["table"] == 1
