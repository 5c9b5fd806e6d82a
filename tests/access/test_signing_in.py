"""The first account, passwords, sign-ins and tokens."""

import re
from concurrent.futures import ThreadPoolExecutor

from click.testing import CliRunner
from sqlalchemy import func, select

from tests.rigs.people import signed_in
from tests.rigs.service import Service, both_databases, postgres_only, sqlite_only
from tests.rigs.stories import new_event
from tourney.access.tables import Account, Organization
from tourney.access.throttle import FREE_ATTEMPTS
from tourney.access.welcome import welcome
from tourney.cli import main

ASHA = {"name": "Asha", "login": "Asha", "password": " pocket the queen "}


def link_in(text):
    found = re.search(r"/join/[\w-]+", text)
    return found and found[0]


def first_owner(service):
    link = link_in(welcome(service.site))
    owner = service.visitor()
    owner.open(link)
    owner.submit(link, ASHA)
    return owner


def sign_in(service, expect=200, path="/sign-in", **typed):
    visitor = service.visitor()
    visitor.open(path)
    visitor.submit("/sign-in", ASHA | typed, expect=expect)
    return visitor


def is_signed_in(visitor):
    visitor.open("/manage/account")
    return visitor.page.url.path != "/sign-in"


def run(service, *arguments, typed=None):
    # On a thread of its own, since a browser test leaves an event loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        command = [*arguments, "--database", service.database]
        return thread.submit(CliRunner().invoke, main, command, input=typed).result()


def test_the_first_link_works_once_and_joins_the_organization_that_a_token_began(service, api):
    new_event(api)
    earlier = link_in(welcome(service.site))

    owner = first_owner(service)

    assert "Spring Fest" in owner.text
    assert link_in(welcome(service.site)) is None
    service.visitor().open(earlier, expect=404)


@sqlite_only
def test_a_password_is_stored_hashed_with_argon2(service):
    first_owner(service)

    with service.db.reading() as tx:
        assert tx.scalar(select(Account.password_hash)).startswith("$argon2id$")


@postgres_only
def test_servers_that_start_together_share_one_organization_and_one_owner(service):
    with Service(service.database) as twin, ThreadPoolExecutor(2) as threads:
        links = [link_in(text) for text in threads.map(welcome, [service.site, twin.site])]

        def join(server, link, login):
            body = ASHA | {"login": login, "key": link.removeprefix("/join/")}
            return server.api().http.post("/accounts", json=body).status_code

        assert sorted(threads.map(join, [service, twin], links, ["one", "two"])) == [201, 404]
    with service.db.reading() as tx:
        assert tx.scalar(select(func.count(Organization.id))) == 1


@sqlite_only
def test_signing_in_returns_to_the_page_asked_for_but_never_to_another_site(service):
    first_owner(service)

    assert sign_in(service, path="/manage/account", login=" ASHA").page.url.path == "/manage/account"
    assert sign_in(service, next="//elsewhere.test").page.url.path == "/manage"


@sqlite_only
def test_a_password_must_be_exact_and_a_refused_one_is_not_shown_again(service):
    first_owner(service)

    refused = sign_in(service, 400, password=ASHA["password"].strip())

    assert "is wrong" in refused.text
    assert "pocket the queen" not in refused.page.text


@both_databases
def test_guessing_slows_down_one_login_and_not_the_venue(service):
    first_owner(service)
    guess = {"login": "asha", "password": "wrong", "new_password": "whatever it is"}
    with ThreadPoolExecutor(4) as threads:
        guesses = threads.map(lambda _: service.api().http.post("/password", json=guess), range(7))
        statuses = sorted(answer.status_code for answer in guesses)

    assert statuses == [400] * FREE_ATTEMPTS + [429] * 2
    assert "Try again in" in sign_in(service, 429).text
    sign_in(service, 400, login="somebody else")
    service.clock.advance(seconds=31)
    assert is_signed_in(sign_in(service))


def test_a_sign_in_ends_when_revoked_when_the_password_changes_and_in_time(service, api):
    laptop = first_owner(service)
    tablet, phone = sign_in(service), sign_in(service)
    newest = api.get("/sign-ins")["items"][0]["id"]
    stranger = signed_in(service, "desk", new_event(api))
    assert newest not in stranger.http.get("/api/v1/sign-ins").text

    laptop.open("/manage/account")
    laptop.submit(f"/manage/sign-ins/{newest}/end")
    assert [is_signed_in(one) for one in (laptop, tablet, phone)] == [True, True, False]

    change = {"password": ASHA["password"], "new_password": "short"}
    assert "8 to 200 characters" in laptop.submit("/manage/account/password", change, expect=400)
    laptop.submit("/manage/account/password", change | {"new_password": "cover her next"})
    assert [is_signed_in(one) for one in (laptop, tablet)] == [True, False]

    service.clock.advance(days=31)
    assert not is_signed_in(laptop)


@sqlite_only
def test_signing_out_makes_a_copied_cookie_useless(service):
    owner, copy = signed_in(service), service.visitor()
    copy.http.cookies.update(owner.http.cookies)
    assert is_signed_in(copy)

    owner.open("/manage")
    owner.submit("/sign-out")

    assert not is_signed_in(copy)


@sqlite_only
def test_a_forgotten_password_is_reset_from_the_command_line(service):
    assert "no account yet" in run(service, "password").output
    owner = first_owner(service)
    assert "are: asha" in run(service, "password", "ravi").output

    assert run(service, "password", typed="a new phrase\na new phrase\n").exit_code == 0

    assert not is_signed_in(owner)
    assert is_signed_in(sign_in(service, password="a new phrase"))


def test_a_second_organization_starts_empty_and_cannot_take_a_login_in_use(service, api):
    new_event(api)
    first_owner(service)
    link = link_in(run(service, "organization", "Pune Club").stdout)
    other = service.visitor()
    other.open(link)

    assert "is taken" in other.submit(link, ASHA, expect=400)
    assert "Pune Club" in other.submit(link, ASHA | {"login": "ravi"})
    assert other.http.get("/api/v1/events").json() == {"items": []}
    assert [account["login"] for account in api.get("/accounts")["items"]] == ["asha"]


def test_a_token_is_shown_once_and_works_until_it_is_revoked(service):
    owner = signed_in(service)
    owner.open("/manage/organization")
    owner.submit("/manage/organization", {"name": "Rook Club"})
    owner.submit("/manage/tokens", {"name": "Scoreboard"})
    program = service.api(re.search(r"tourney_[\w-]+", owner.page.text)[0])

    assert program.get("/organization")["name"] == "Rook Club"
    [listed] = program.get("/tokens")["items"]
    owner.open("/manage/organization")
    assert program.token not in owner.page.text + str(listed)

    owner.submit(f"/manage/tokens/{listed['id']}/revocation")
    program.get("/tokens", expect=401)


@sqlite_only
def test_two_servers_on_one_host_keep_their_own_sign_ins(service, tmp_path):
    browser = first_owner(service)
    with Service(str(tmp_path / "second.db")) as second:
        other = first_owner(second)

    browser.http.cookies.update(other.http.cookies)

    assert is_signed_in(browser)
