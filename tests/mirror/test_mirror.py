"""A laptop on SQLite, and a hosted server on each database."""

import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address

import httpx
import msgspec
import pytest

from tests.mirror.rig import caught_up, mirrored, rows, until
from tests.rigs.files import send
from tests.rigs.people import signed_in
from tests.rigs.service import Service, both_databases, postgres_only, sqlite_only
from tests.rigs.stories import draw, enter, log, matches, new_competition
from tests.seasons.test_seasons import FINAL, totals
from tests.sol.test_import import upload
from tourney.access.actors import issue_token
from tourney.access.tables import Organization
from tourney.mirror import sending
from tourney.mirror.pushes import KEY_HEADER, MIRRORED, packed, sent_columns, unpacked
from tourney.mirror.tables import Mirror
from tourney.web.serving.network import is_private


def state(venue, event):
    return venue.get(f"/events/{event}/mirror")["state"]


@both_databases
def test_the_copy_follows_play_serves_the_same_pages_and_refuses_changes(laptop, service, api):
    venue, visitor = laptop.owner(), service.visitor()
    octa = new_competition(venue, entries=8)
    mirrored(laptop, service, octa["event"])
    team = venue.get(f"/entries/{octa['entries'][0]['id']}")
    assert team["link"].startswith(service.url)
    assert venue.get(f"/events/{octa['event']}/slips")["items"][0]["url"].startswith(laptop.url)
    assert "has not been made yet" in visitor.open(f"/c/{octa['id']}")
    assert "You are in" in visitor.open(team["link"])

    first, second, _final = draw(venue, octa)
    log(venue, first, "result", places=[1, 2, 3, 4])
    for entry in ("toss", "start"):
        log(venue, second, entry)
    venue.patch(f"/players/{team['players'][0]['id']}", {"name": "Usha"})
    caught_up(laptop, service, octa["event"])

    assert matches(service.api(), octa) == matches(laptop.api(), octa)
    assert "The venue was last heard from" in visitor.open(f"/c/{octa['id']}")
    assert "Usha" in visitor.open(team["link"])
    assert "at the venue" in log(api, second, "stroke", expect=409)["detail"]
    api.post(f"/entries/{team['id']}/payments", {"amount": 4000}, expect=409)
    api.patch(f"/players/{team['players'][0]['id']}", {"name": "Om"}, expect=409)
    api.patch(f"/events/{octa['event']}", {"name": "Other"}, expect=409)
    assert rows(laptop.db, octa["event"]) == rows(service.db, octa["event"])


@postgres_only
def test_a_venue_on_postgresql_mirrors_too(laptop, service, api):
    octa = new_competition(api, entries=4)
    mirrored(service, laptop, octa["event"])

    api.delete(f"/entries/{octa['entries'][0]['id']}")
    log(api, draw(api, octa)[0], "toss")

    caught_up(service, laptop, octa["event"])
    api.delete(f"/events/{octa['event']}/mirror")


@both_databases
def test_a_laptop_that_comes_back_after_a_takeover_is_told_and_keeps_what_it_had_not_sent(
    laptop, service, api
):
    venue = laptop.owner()
    octa = new_competition(venue, entries=8)
    event, entry = octa["event"], octa["entries"][0]["id"]
    first, second, _final = draw(venue, octa)
    venue.post(f"/entries/{entry}/payments", {"amount": 1000})
    link = mirrored(laptop, service, event)
    service.stop()
    log(venue, first, "result", places=[1, 2, 3, 4])
    until(lambda: venue.get(f"/events/{event}/mirror")["trouble"])
    assert "The mirror is behind" in signed_in(laptop).open(f"/manage/events/{event}")
    laptop.stop()

    service.start()
    api.post(f"/events/{event}/mirror/takeover")
    log(api, dict(second), "result", places=[4, 3, 2, 1])
    assert api.post(f"/entries/{entry}/payments", {"amount": 1000})["number"] > 10_000
    taken = rows(service.db, event)
    laptop.start()

    until(lambda: state(venue, event) == "taken_over")
    winner = venue.get(f"/entries/{first['entries'][0]}")["name"]
    assert re.search(
        rf"taken this event over.*get it back.*never sent.*Heat 1 · {winner} \(Place 1\)",
        signed_in(laptop).open(f"/manage/events/{event}/online"),
    )
    for page in (f"/c/{octa['id']}", f"/manage/matches/{second['id']}"):
        assert f"Follow it at {service.url}" in signed_in(laptop).open(page)
    venue.put(f"/events/{event}/mirror", {"link": link}, expect=409)
    venue.put(f"/events/{event}/mirror", {"link": api.post("/mirror-keys")["link"]}, expect=409)
    assert rows(service.db, event) == taken
    assert service.url in log(venue, second, "result", places=[1, 2, 3, 4], expect=409)["detail"]
    venue.delete(f"/events/{event}/mirror")
    assert log(venue, second, "result", places=[1, 2, 3, 4])["status"] == "finished"


def test_an_event_is_not_deleted_from_under_its_mirror(laptop, service):
    venue = laptop.owner()
    event = new_competition(venue, entries=4)["event"]
    mirrored(laptop, service, event)

    assert "erase the contact details" in venue.delete(f"/events/{event}", expect=409)["detail"]
    venue.delete(f"/events/{event}/mirror")
    venue.delete(f"/events/{event}")


@both_databases
def test_one_step_brings_a_hosted_event_to_the_laptop(laptop, service, api):
    octa, hosted, owner = new_competition(api, entries=4), signed_in(service), signed_in(laptop)
    hosted.open("/manage/mirrors")
    hosted.submit("/manage/mirrors", {"event": octa["event"]}, expect=200)
    link = re.search(r'value="(http[^"]*/mirror/[^"]*)"', hosted.page.text)[1]
    enter(api, octa, 5)

    owner.open("/manage/mirrors")
    assert "now runs here" in owner.submit("/manage/mirrors/handover", {"link": link})

    api.post(f"/competitions/{octa['id']}/draw", expect=409)
    assert len(draw(laptop.owner(), octa)) == 3
    caught_up(laptop, service, octa["event"])
    laptop.owner().post("/mirrors", {"link": link, "replace": True}, expect=409)


@sqlite_only
def test_a_restored_laptop_does_not_overwrite_the_copy_unasked_and_a_restored_host_catches_up(
    laptop, service, api
):
    venue = laptop.owner()
    octa = new_competition(venue, entries=2)
    event = octa["event"]
    mirrored(laptop, service, event)
    backups = {one: one.get("/backup") for one in (venue, api)}

    def restore(one):
        assert one.http.post("/restorations", content=backups[one]).is_success

    for number in (3, 4, 5):
        enter(venue, octa, number)
        caught_up(laptop, service, event)
    restore(api)
    enter(venue, octa, 6)
    caught_up(laptop, service, event)

    restore(venue)
    until(lambda: state(venue, event) == "diverged")
    assert len(api.get(f"/competitions/{octa['id']}/entries")["items"]) == 6
    venue.post(f"/events/{event}/mirror/replacement")
    caught_up(laptop, service, event)


@sqlite_only
def test_a_revoked_link_sends_no_more_until_it_is_replaced(laptop, service, api):
    venue = laptop.owner()
    octa = new_competition(venue)
    link = mirrored(laptop, service, octa["event"])
    venue.put(f"/events/{new_competition(venue)['event']}/mirror", {"link": link}, expect=409)

    api.delete(f"/mirror-keys/{api.get('/mirror-keys')['items'][0]['id']}")
    enter(venue, octa, 1)

    until(lambda: state(venue, octa["event"]) == "revoked")
    assert api.get(f"/competitions/{octa['id']}/entries")["items"] == []
    venue.put(
        f"/events/{octa['event']}/mirror",
        {"link": api.post("/mirror-keys", {"event": octa["event"]})["link"]},
    )
    caught_up(laptop, service, octa["event"])


@both_databases
def test_a_key_cannot_touch_or_point_at_a_row_of_another_event(laptop, service, api):
    other, octa = new_competition(api, entries=1), new_competition(laptop.owner(), entries=1)
    link = mirrored(laptop, service, octa["event"])
    until(lambda: not laptop.owner().get(f"/events/{octa['event']}/mirror")["is_behind"])
    laptop.stop()
    with laptop.db.previewing() as tx:
        mirror = tx.query(Mirror).one()
        mirror.sends_all = True
        body = sending.parcel_for(tx, mirror.id).body
    laptop.start()
    before, theirs = rows(service.db, other["event"]), other["entries"][0]

    def push_row(table, **values):
        push, decoded = unpacked(body)
        row = decoded[MIRRORED[table]][0] | values
        push.is_whole, push.after = False, current_mark()
        push.rows = {
            table: msgspec.Raw(msgspec.json.encode([[row[name] for name in sent_columns(MIRRORED[table])]]))
        }
        push.deleted = {"entries": [theirs["id"]]}
        return post(packed(push)).status_code

    def post(content):
        return httpx.post(
            f"{service.url}/api/mirror/pushes", content=content, headers={KEY_HEADER: link.rpartition("/")[2]}
        )

    def current_mark():
        push, _rows = unpacked(body)
        push.mark, push.rows = "", {}
        return post(packed(push)).json()["mark"]

    assert push_row("entries", id=theirs["id"]) == 409
    assert push_row("entries", competition_id=other["id"], number=9) == 409
    assert push_row("events", id=other["event"]) == 409
    assert push_row("entries", status="crowned") == post(b"junk").status_code == 400
    assert push_row("players", id=theirs["players"][0]["id"], name="Vandal") == 200
    assert rows(service.db, other["event"]) == before


@sqlite_only
def test_only_the_servers_owner_makes_it_call_out_and_it_follows_no_redirect(laptop, service, api):
    venue, asked = laptop.owner(), []
    event = new_competition(venue)["event"]
    with laptop.db.writing() as tx:
        token = issue_token(tx, tx.insert(Organization(name="Tenant", created_at=tx.now)).id, "Token")[1]
    link = api.post("/mirror-keys")["link"]
    laptop.api(token).put(
        f"/events/{new_competition(laptop.api(token))['event']}/mirror", {"link": link}, expect=403
    )
    venue.put(f"/events/{event}/mirror", {"link": service.url}, expect=400)

    class Redirect(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.path)
            self.send_response(307)
            self.send_header("Location", service.url + self.path)
            self.end_headers()

        def log_message(self, *_arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Redirect) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        venue.put(
            f"/events/{event}/mirror", {"link": link.replace(str(service.port), str(server.server_port), 1)}
        )
        until(lambda: len(asked) > 3)
        server.shutdown()

    assert len(asked) > 3
    assert api.get("/events")["items"] == []


def test_plain_http_is_only_for_a_private_network():
    private = ["127.0.0.1", "192.168.1.9", "10.0.0.2", "100.64.0.1", "fd00::1"]
    others = ["93.184.216.34", "169.254.0.9", "::ffff:93.184.216.34", "fe80::1", "0.0.0.0"]

    assert [one for one in private + others if is_private(ip_address(one))] == private


@sqlite_only
@pytest.mark.parametrize("count", [8, 64])
def test_a_push_holds_only_what_changed(laptop, service, count):
    venue = laptop.owner()
    octa = new_competition(venue, entries=count)
    first = draw(venue, octa)[0]
    mirrored(laptop, service, octa["event"])
    until(lambda: not venue.get(f"/events/{octa['event']}/mirror")["waiting"])
    service.stop()

    log(venue, first, "result", places=[1, 2, 3, 4])

    with laptop.db.reading() as tx:
        _push, sent = unpacked(sending.parcel_for(tx, tx.query(Mirror).one().id).body)
    assert 3 < sum(map(len, sent.values())) < 25


def final_in_a_season(api):
    cup = new_competition(api, entries=2, team_size=1, **FINAL)
    season = api.post("/seasons", {"name": "2027", "scale": "fixed", "competitions": {cup["id"]: 2}})
    return cup, draw(api, cup)[0], season


@both_databases
def test_an_event_stays_in_its_season_on_both_servers_and_the_points_follow(laptop, service, api):
    venue = laptop.owner()
    cup, final, season = final_in_a_season(venue)
    mirrored(laptop, service, cup["event"])
    hosted = api.post("/seasons", {"name": "2027", "scale": "fixed", "competitions": {cup["id"]: 1}})
    api.post(f"/events/{cup['event']}/mirror/takeover")
    log(api, final, "result", games=[[3, 25]])

    link = api.post("/mirror-keys", {"event": cup["event"]})["link"]
    assert "file" not in venue.post("/mirrors", {"link": link}, expect=409)["detail"]
    venue.post("/mirrors", {"link": link, "replace": True})
    caught_up(laptop, service, cup["event"])

    assert [total for *_row, total in totals(venue, season)] == [36, 32]
    assert [total for *_row, total in totals(api, hosted)] == [18, 16]


@both_databases
def test_a_player_keeps_their_sol_identity_on_the_mirror_and_in_an_event_file(laptop, service, api, tmp_path):
    venue = laptop.owner()
    upload(venue, [{"players": [{"firstname": "Aldo", "lastname": "Neri", "guid": "a1d0" * 8}]}])
    [known] = venue.get("/players")["items"]
    cup = final_in_a_season(venue)[0]
    mirrored(laptop, service, cup["event"])
    export = f"/events/{cup['event']}/export.sol"

    venue.post(f"/players/{cup['entries'][0]['players'][0]['id']}/merge", {"duplicate": known["id"]})

    until(lambda: b"a1d0" * 8 in api.http.get(export).content)
    with Service(str(tmp_path / "third.db")) as third:
        send(third.owner(), "/event-files", api.get(f"/events/{cup['event']}/file"))
        assert b"a1d0" * 8 in third.owner().http.get(export).content


@sqlite_only
def test_a_teams_page_on_the_copy_offers_no_form(laptop, service):
    venue = laptop.owner()
    octa = new_competition(venue, entries=4)
    venue.patch(f"/events/{octa['event']}/fee-settings", {"upi_id": "club@bank"})
    mirrored(laptop, service, octa["event"])
    page = "/team/" + octa["entries"][0]["link"].rpartition("/")[2]
    there, here = service.visitor(), laptop.visitor()

    assert "the desk at the venue" in there.open(page) and "I have paid" in here.open(page)
    assert 'action="/team/' not in there.page.text
