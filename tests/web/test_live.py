import pytest

from tests.rigs.service import Service, postgres_only, sqlite_only
from tests.rigs.stories import draw, log, new_competition
from tourney.competition.matches import pages


def follow(service, match):
    """The lines of a viewer's event stream, from the match as it now stands."""
    path = f"/live?on=match:{match['id']}@{version(service, match)}"
    with service.visitor().http.stream("GET", path) as response:
        yield from (line for line in response.iter_lines() if ": " in line and line != "event: beat")


def version(service, match):
    with service.db.reading() as tx:
        return tx.versions([f"match:{match['id']}"]).popitem()[1]


@pytest.fixture
def match(api):
    return draw(api, new_competition(api, entries=2))[0]


def test_a_viewer_is_told_after_the_commit_and_does_not_hold_up_shutdown(service, api, match):
    viewer = follow(service, match)
    assert next(viewer).startswith("retry")

    log(api, match, "toss")
    assert next(viewer) == f"data: match:{match['id']}@{version(service, match)}"

    service.stop()
    assert not list(viewer)


@sqlite_only
def test_a_public_page_is_rendered_once_for_each_version(service, api, match, monkeypatch):
    renders, render = [], pages.progress_of
    monkeypatch.setattr(pages, "progress_of", lambda *args: renders.append(1) or render(*args))
    http, path = service.visitor().http, f"/m/{match['id']}"

    first, again = http.get(path), service.visitor().http.get(path)
    assert (len(renders), again.text, "set-cookie" in first.headers) == (1, first.text, False)
    assert http.get(path, headers={"If-None-Match": first.headers["etag"]}).status_code == 304

    log(api, match, "toss")
    assert http.get(path).text != first.text
    assert len(renders) == 2


@postgres_only
def test_two_servers_share_their_news_even_after_the_database_restarts(service, api, match, postgres):
    with Service(service.database) as other:
        viewer = follow(other, match)
        next(viewer)
        log(api, match, "toss")
        assert next(viewer).endswith(f"@{version(service, match)}")

        postgres.restart()
        log(api, match, "start")

        assert next(viewer).endswith(f"@{version(service, match)}")
        assert "Live" in other.visitor().open(f"/m/{match['id']}")
