"""Tourney as others get it: built from a wheel, an sdist or a git URL, and run outside the checkout."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.rigs.browser import plain_http
from tests.rigs.clients import Api, Visitor
from tests.rigs.needs import missing, need_pango
from tests.rigs.pad import Pad, cut_off, reconnect
from tests.rigs.paper import page_texts
from tests.rigs.process import ROOT, Process
from tests.rigs.stories import draw, log, matches, new_competition


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def environment(folder):
    """A new one that borrows this one's libraries, so that pip downloads nothing, but not its Tourney."""
    venv.create(folder)
    paths = {"base": str(folder), "platbase": str(folder)}
    libraries = "\n".join(site.getsitepackages())
    Path(sysconfig.get_path("purelib", "venv", paths), "borrowed.pth").write_text(libraries)
    return scripts_of(folder)


def scripts_of(folder):
    return Path(sysconfig.get_path("scripts", "venv", {"base": str(folder)}))


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def sdist(folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", "sdist", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.tar.gz"))


def git_url(_folder):
    if not (ROOT / ".git").exists():
        missing("This copy is not a git checkout.")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, sdist, git_url])
def test_an_installed_copy_runs_an_event_to_its_champion(source, tmp_path, open_page):
    need_pango()
    scripts = environment(tmp_path / "venv")
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile", "--ignore-installed"]
    run(scripts / "python", "-m", "pip", "install", *offline, source(tmp_path), cwd=tmp_path)
    loaded = run(scripts / "python", "-c", "import engine; print(engine.__file__)", cwd=tmp_path)
    assert Path(loaded.strip()).is_relative_to(tmp_path)

    run_an_event(scripts, tmp_path, None if source is sdist else open_page("tablet"))


def python_of(version, folder):
    """Without one here, or micromamba, uv is left to fetch it."""
    if sysconfig.get_python_version() == version:
        return sys.executable
    if not shutil.which("micromamba"):
        return version
    run("micromamba", "create", "-qy", "--prefix", folder, "--channel", "conda-forge", f"python={version}")
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("version", ["3.11", "3.14"])
def test_the_oldest_and_the_newest_python_run_an_event_from_wheels_alone(version, tmp_path):
    need_pango()
    uv, folder = [sys.executable, "-m", "uv"], tmp_path / "venv"
    run(*uv, "venv", "--python", python_of(version, tmp_path / "python"), folder, cwd=tmp_path)
    tested = ["--only-binary", ":all:", "--constraint", ROOT / ".ci/versions.txt"]
    run(*uv, "pip", "install", "--python", folder, *tested, wheel(tmp_path), cwd=tmp_path)
    scripts = scripts_of(folder)
    assert run(scripts / "python", "--version").startswith(f"Python {version}.")

    run_an_event(scripts, tmp_path)


def win_a_heat_offline(api, competition, tablet):
    api.post(f"/events/{competition['event']}/calls")
    slip = api.get(f"/events/{competition['event']}/slips")["items"][0]
    pad = Pad(tablet, plain_http(slip["url"]), rules=True)
    cut_off(pad)
    pad.start()
    pad.pot()
    pad.stroke("Queen")
    for _ in range(5):
        pad.pot()
    while pad.root.get_attribute("data-phase") == "play":
        pad.miss()
    pad.confirm()
    assert not matches(api, competition, "finished")
    reconnect(pad)
    pad.expect_saved()
    assert len(matches(api, competition, "finished")) == 1


def run_an_event(scripts, tmp_path, tablet=None):
    database = str(tmp_path / "event.db")
    token = run(scripts / "tourney", "token", cwd=tmp_path, env=os.environ | {"TOURNEY_DATABASE": database})

    with Process(database, [str(scripts / "tourney"), "serve"], cwd=tmp_path) as server:
        api, visitor = Api(server.url, token.removesuffix("\n")), Visitor(server.url)
        competition = new_competition(api, entries=16)
        draw(api, competition)
        if tablet:
            win_a_heat_offline(api, competition, tablet)
        while ready := matches(api, competition, "ready"):
            log(api, ready[0], "result", left=[*range(len(ready[0]["entries"]))])
        champion = api.get(f"/entries/{first_place(api, competition)}")["name"]

        assert champion in page_texts(api.get(f"/competitions/{competition['id']}/bracket.pdf"))[0]
        assert champion in visitor.open(competition["url"])
        assert f"1 {champion}" in visitor.open(f"/c/{competition['id']}/standings")
        assert api.http.get(f"{server.url}/api/openapi.json").is_success
        assert "Bracket" not in visitor.open(f"/language/hi?back=/c/{competition['id']}")
        visitor.open("/static/any/look/look.css")
        visitor.open("/static/any/vendor/idiomorph/idiomorph.esm.js")


def first_place(api, competition):
    return api.get(f"/competitions/{competition['id']}/standings")["items"][0]["entry"]
