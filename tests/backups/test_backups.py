import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.play.test_online import online_competition, seated
from tests.rigs.files import everything, half_played, run, send
from tests.rigs.people import signed_in
from tests.rigs.service import Service, both_databases, sqlite_only
from tests.rigs.stories import draw, log, matches, new_event
from tests.sol.test_import import BACKUP
from tourney.access.actors import issue_token
from tourney.access.tables import Organization
from tourney.backups import folder as rolling
from tourney.storage import migrate
from tourney.storage.snapshots import backup_path

START = datetime(2026, 1, 1, tzinfo=UTC)


@sqlite_only
def test_a_backup_moves_everything_to_postgresql_and_back(service, api, postgres, tmp_path):
    half_played(api)
    hosted, laptop = postgres.new_database(), str(tmp_path / "laptop.db")

    for words, database in [
        (("backup", tmp_path / "one.db"), service.database),
        (("restore", tmp_path / "one.db"), hosted),
        (("backup", tmp_path / "two.db"), hosted),
        (("restore", tmp_path / "two.db"), laptop),
    ]:
        assert run(*words, database=database).exit_code == 0

    assert everything(service.database) == everything(hosted) == everything(laptop)
    assert len(everything(laptop)["log"]) == 4
    postgres.drop(hosted)


@both_databases
def test_restore_refuses_under_a_running_server_and_keeps_what_it_replaces(service, api, tmp_path):
    run("backup", tmp_path / "empty.db", database=service.database)
    new_event(api)

    refused = run("restore", tmp_path / "empty.db", database=service.database)
    assert (refused.exit_code, "server is running" in refused.stderr) == (1, True)
    service.stop()
    assert run("restore", tmp_path / "empty.db", database=service.database).exit_code == 0

    [kept] = (tmp_path / "backups").iterdir()
    assert (len(everything(service.database)["events"]), len(everything(str(kept))["events"])) == (0, 1)


@sqlite_only
def test_a_damaged_database_is_restored_but_a_damaged_backup_is_refused(service, api, tmp_path):
    half_played(api)
    good, database = tmp_path / "good.db", tmp_path / "broken.db"
    run("backup", good, database=service.database)
    (tmp_path / "cut.db").write_bytes(good.read_bytes()[:20_000])
    (tmp_path / "text.db").write_text("Asha and Ravi")
    (tmp_path / "event.db").write_bytes(api.get(f"/events/{new_event(api)['id']}/file"))
    with closing(sqlite3.connect(shutil.copy(good, tmp_path / "newer.db"))) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
    database.write_text("The disk ate this. " * 100)

    for name in ("cut", "text", "event", "newer", "missing"):
        refused = run("restore", tmp_path / f"{name}.db", database=str(database))
        assert (refused.exit_code, refused.stderr.count("\n")) == (1, 1)
        assert database.read_text().startswith("The disk")

    assert run("restore", good, database=str(database)).exit_code == 0
    assert everything(str(database)) == everything(str(good))
    assert [path.read_text()[:8] for path in (tmp_path / "backups").glob("*.damaged")] == ["The disk"]


def test_an_event_goes_to_the_venue_and_comes_back(service, api, tmp_path):
    competition = half_played(api)
    file = f"/events/{competition['event']}/file"
    desk = signed_in(service, "desk", {"id": competition["event"]})
    with Service(str(tmp_path / "laptop.db")) as laptop:
        venue = laptop.owner()
        send(venue, "/event-files", api.get(file))
        assert matches(venue, competition) == matches(api, competition)
        log(venue, matches(venue, competition, "playing")[0], "result", left=[1, 2, 3, 4])
        played = venue.get(file)

        detail = send(api, "/event-files", played, expect=409)["detail"]
        assert "results: 1" in detail and "results: 2" in detail
        send(api, "/event-files?replace=true", played)

        assert matches(api, competition) == matches(venue, competition)
    assert api.get(f"/events/{competition['event']}/fees")["received"] == 4000
    desk.open(f"/api/v1/events/{competition['event']}/fees")
    assert [backup["occasion"] for backup in api.get("/backups")["items"]] == ["replaced"]
    (tmp_path / "event.db").write_bytes(played)
    assert not any(
        everything(str(tmp_path / "event.db"))[table] for table in ("accounts", "tokens", "sign_ins")
    )


@sqlite_only
def test_another_organization_can_neither_take_a_backup_nor_replace_an_event(service, api):
    file = api.get(f"/events/{new_event(api)['id']}/file")
    with service.db.writing() as tx:
        club = tx.insert(Organization(name="Other club", created_at=tx.now))
        other = service.api(issue_token(tx, club.id, "Theirs")[1])

    other.get("/backup", expect=403)
    send(other, "/restorations", file, expect=403)
    assert "Another organization" in send(other, "/event-files?replace=true", file, expect=409)["detail"]


@pytest.mark.slow
def test_the_pages_restore_an_automatic_backup_and_viewers_see_it(service, api, monkeypatch):
    owner = signed_in(service)
    competition = half_played(api)
    monkeypatch.setattr(rolling, "EVERY", timedelta(seconds=0.05))
    service.stop()
    service.start()
    while not (backups := api.get("/backups")["items"]):
        assert service.site.hub.listening
    monkeypatch.setattr(rolling, "EVERY", timedelta(hours=1))
    [match] = matches(api, competition, "playing")
    log(api, match, "stroke", striker=True)
    viewer = service.visitor()
    assert "the striker" in viewer.open(f"/m/{match['id']}")

    page = f"/manage/backups/{backups[-1]['name']}/restore"
    assert "would lose it: 1 stroke" in owner.open(page)
    assert "Before a restore" in owner.submit(page)

    assert "the striker" not in viewer.open(f"/m/{match['id']}")


@both_databases
def test_a_backup_from_a_file_first_says_what_would_be_lost(service, api):
    owner, backup = signed_in(service), api.get("/backup")
    half_played(api)
    owner.open("/manage/backups")

    lost = "would lose it: 1 event, 1 result, 4 strokes or other log entries, 1 receipt, 8 entries"
    assert lost in owner.submit("/manage/restore", files={"backup": ("old.db", backup)}, expect=409)
    assert lost in send(api, "/restorations?replace=false", backup, expect=409)["detail"]

    owner.submit("/manage/restore", {"replace": "true"}, files={"backup": ("old.db", backup)})
    assert api.get("/events")["items"] == []


@sqlite_only
@pytest.mark.parametrize(("action", "box"), [("/manage/restore", "backup"), ("/manage/import", "file")])
def test_a_sol_file_in_another_box_leads_to_its_preview(service, action, box):
    owner = signed_in(service)
    owner.open("/manage/backups")

    assert "not a whole Tourney" in owner.submit(action, files={box: ("notes", b"Asha")}, expect=400)
    assert "Nothing has been changed yet" in owner.submit(action, files={box: ("backup.zip", BACKUP)})


@both_databases
def test_replacing_an_event_keeps_the_rooms_of_the_matches_that_come_back(service, api):
    competition = online_competition(api, 2)
    file = f"/events/{competition['event']}/file"
    undrawn = api.get(file)
    seated(service, competition, draw(api, competition)[0]["entries"])
    before = [everything(service.database)[table] for table in ("rooms", "seats", "moves")]

    send(api, "/event-files?replace=true", api.get(file))
    assert all(before) and before == [
        everything(service.database)[one] for one in ("rooms", "seats", "moves")
    ]

    send(api, "/event-files?replace=true", undrawn)
    assert everything(service.database)["rooms"] == []


@pytest.fixture
def empty_backups(database, monkeypatch):
    def touch(database, occasion, now):
        path = backup_path(database, occasion, now)
        path.parent.mkdir(exist_ok=True)
        path.touch()
        return path

    monkeypatch.setattr(rolling, "keep_snapshot", touch)
    return touch


@sqlite_only
def test_automatic_backups_thin_out_with_age(database, empty_backups):
    empty_backups(database, "upgrade", START)
    for step in range(3 * 24 * 4):
        rolling.roll(database, START + timedelta(minutes=15 * step))

    times = [f"{backup.at:%d %H:%M}" for backup in rolling.kept_backups(database)]
    assert times[:13] == [f"03 {23 - n // 4}:{45 - n % 4 * 15:02}" for n in range(13)]
    assert times[-4:] == ["03 00:45", "02 23:45", "01 23:45", "01 00:00"]


@sqlite_only
def test_backups_dated_ahead_by_a_wrong_clock_push_out_no_new_one(database, empty_backups):
    for start, count in ((START + timedelta(days=365), 12), (START, 6)):
        for step in range(count):
            rolling.roll(database, start + timedelta(minutes=5 * step))

    assert [backup.at.year for backup in rolling.kept_backups(database)] == [2027] * 12 + [2026] * 6


@sqlite_only
def test_two_databases_in_one_folder_list_and_thin_only_their_own(database, empty_backups, tmp_path):
    other = str(tmp_path / "other.db")
    rolling.roll(other, START)
    for step in range(1, 15):
        rolling.roll(database, START + timedelta(minutes=step))

    assert [backup.at for backup in rolling.kept_backups(other)] == [START]
    assert len(rolling.kept_backups(database)) == 12


@both_databases
def test_a_migration_is_preceded_by_a_backup_and_keeps_child_rows(
    service, api, tmp_path, monkeypatch, caplog
):
    half_played(api)
    service.stop()
    before = everything(service.database)
    scripts = shutil.copytree(migrate.shipped("alembic"), tmp_path / "alembic", copy_function=shutil.copy)
    head = max(path.name[:4] for path in (scripts / "versions").glob("*.py"))
    (scripts / "versions" / "next.py").write_text(
        "import sqlalchemy as sa\nfrom alembic import op\n"
        f"revision, down_revision = '9000', '{head}'\n"
        "def upgrade():\n"
        "    with op.batch_alter_table('events') as events:\n"
        "        events.alter_column('venue', nullable=True, existing_type=sa.Text())\n"
    )
    monkeypatch.setattr(migrate, "shipped", lambda _: scripts)

    assert everything(service.database) == before

    [kept] = (tmp_path / "backups").iterdir()
    assert f"upgraded. Its backup from before is {kept}" in caplog.text
    with closing(sqlite3.connect(kept)) as file:
        assert file.execute(
            "SELECT version_num, (SELECT count(*) FROM log) FROM alembic_version"
        ).fetchall() == [(head, 4)]
