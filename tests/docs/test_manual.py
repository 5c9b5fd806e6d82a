import re
import runpy

import pytest

from tests.rigs.process import ROOT
from tests.rigs.service import sqlite_only
from tourney.app import application

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)[1]


@sqlite_only
def test_the_worked_example_prints_what_the_manual_says(service, api, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TOURNEY_URL", service.url)
    monkeypatch.setenv("TOURNEY_TOKEN", api.token)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "example.py").write_text(block("api.md", "python"))

    runpy.run_path(tmp_path / "example.py")

    assert capsys.readouterr().out == block("api.md", "text")


@pytest.mark.parametrize(("page", "last_name"), [("physics.md", "reply"), ("ratings.md", "ladder")])
def test_an_example_of_the_library_runs_to_its_end(page, last_name):
    names = {}

    exec(block(page, "python"), names)

    assert names[last_name] is not None


def test_every_link_and_path_in_the_manual_exists():
    missing = []
    for page in PAGES:
        text = page.read_text("utf-8")
        links = [page.parent / link for link in re.findall(r"\]\((?!https:)([\w./-]+)", text)]
        paths = [ROOT / path for path in re.findall(r"`((?:engine|tourney|templates|tests)/[\w./]+)`", text)]
        missing += [
            (page.name, path.name) for path in links + paths if not path.exists() and "__" not in path.name
        ]
    assert missing == []


def test_every_route_that_the_api_page_lists_exists():
    routes = {re.sub(r"\{[^}]*\}", "{id}", route.path) for route in application().routes}
    listed, parent = [], ""
    for path in re.findall(
        r"`([/…][^`]*)`", (ROOT / "docs/api.md").read_text("utf-8").partition("## Where")[2]
    ):
        parent = parent if path.startswith("…") else "/".join(path.split("/")[:3])
        listed.append("/api/v1" + path.replace("…", parent).replace("{number}", "{id}"))
    assert len(listed) > 40 and set(listed) - routes == set()
