"""The hook that fetches the browser's libraries, building a toy project from packages made here."""

import hashlib
import io
import json
import os
import subprocess
import sys
import tarfile
import zipfile

import pytest

from tests.rigs.process import ROOT

pytestmark = pytest.mark.slow
SCRIPT = b"export const answer = 42;\n"
PYPROJECT = """
[project]
name = "toy"
version = "1"

[tool.hatch.build.hooks.custom]
path = {hook}
folder = "toy/vendor"
fetch-with = []

[tool.hatch.build.hooks.custom.libraries.answer]
{tool} = {source}
sha256."{path}" = "{digest}"
"""


class Project:
    def __init__(self, folder):
        self.root, self.package = folder / "project", folder / "answer.tgz"
        self.vendor = self.root / "toy/vendor/answer"
        (self.root / "toy").mkdir(parents=True)
        (self.root / "toy/__init__.py").touch()
        (self.root / ".gitignore").write_text("toy/vendor/\n")
        self.publish(SCRIPT)
        self.pin(SCRIPT)

    def publish(self, script):
        files = {"package.json": b'{"name": "answer", "version": "1.0.0"}', "dist/a.js": script, "b.js": b""}
        with tarfile.open(self.package, "w:gz") as archive:
            for name, body in files.items():
                member = tarfile.TarInfo(f"package/{name}")
                member.size = len(body)
                archive.addfile(member, io.BytesIO(body))

    def pin(self, body, path="dist/a.js", tool="npm", source=None):
        hook, source = json.dumps(str(ROOT / ".ci/build_hook.py")), json.dumps(source or str(self.package))
        digest = hashlib.sha256(body).hexdigest()
        text = PYPROJECT.format(hook=hook, tool=tool, source=source, path=path, digest=digest)
        (self.root / "pyproject.toml").write_text(text)

    def build(self):
        """With nothing on the path, so with no Node but the wheel's."""
        command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
        bare = os.environ | {"PATH": "", "npm_config_offline": "true"}
        return subprocess.run(command, cwd=self.root, env=bare, capture_output=True, text=True)

    def shipped(self):
        done = self.build()
        assert done.returncode == 0, done.stderr
        with zipfile.ZipFile(next(self.root.glob("dist/*.whl"))) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist() if "vendor" in name}

    def refusal(self):
        done = self.build()
        assert done.returncode and "Traceback" not in done.stderr and not self.vendor.exists()
        return done.stderr


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_a_wheel_holds_the_pinned_files_and_no_others(project):
    assert project.shipped() == {"toy/vendor/answer/a.js": SCRIPT}


def test_files_that_are_already_there_are_not_fetched_again(project):
    first = project.shipped()
    project.package.unlink()

    assert project.shipped() == first


@pytest.mark.parametrize("name", ["a.js", "of-an-older-version.js"])
def test_a_file_that_is_not_as_pinned_is_replaced_or_removed(project, name):
    first = project.shipped()
    (project.vendor / name).write_text("changed")

    assert project.shipped() == first


def test_a_file_with_another_hash_fails_the_build(project):
    project.publish(b"export const answer = 43;\n")

    assert "dist/a.js has the SHA-256" in project.refusal()


def test_a_file_that_the_package_lacks_fails_the_build(project):
    project.pin(SCRIPT, path="dist/c.js")

    assert "has no file dist/c.js" in project.refusal()


def test_a_failed_fetch_fails_the_build_with_npms_reason(project):
    project.package.unlink()

    refusal = project.refusal()

    assert "answer. It could not be fetched" in refusal and "ENOENT" in refusal


def test_a_python_wheel_is_fetched_whole(project, tmp_path):
    project.shipped()
    wheel = next(project.root.glob("dist/*.whl"))
    wheel = wheel.rename(tmp_path / wheel.name)
    project.pin(
        wheel.read_bytes(), wheel.name, "pip", ["toy==1", "--no-index", "--find-links", str(tmp_path)]
    )

    assert project.shipped() == {f"toy/vendor/answer/{wheel.name}": wheel.read_bytes()}
