"""The real command, from an empty folder."""

import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.rigs.clients import Visitor
from tourney.cli import main


@pytest.mark.slow
@pytest.mark.parametrize("demo", [False, True])
def test_a_first_start_prints_links_that_open(tmp_path, demo):
    database = tmp_path / "tourney.db"
    options = ["--database", database, "--host", "127.0.0.1", "--port", "0", *(["--demo"] if demo else [])]
    command = [sys.executable, "-X", "utf8", "-m", "tourney", "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            said = ""
            while "Ctrl+C" not in said and (line := server.stdout.readline()):
                said += line
            address, *links = re.findall(r"http://\S+", said)
            visitor = Visitor(address)

            assert "Create the account" in visitor.open(links[-1])
            assert ("No events yet" in visitor.open("/")) != demo
            assert database.exists() != demo
            if demo:
                bracket = visitor.open(links[0])
                assert all(words in bracket for words in ("Live", "✓", "Winner of")), bracket
            visitor.close()
        finally:
            server.terminate()


def test_a_public_address_without_its_scheme_is_refused(tmp_path):
    options = ["--database", str(tmp_path / "tourney.db"), "--public-url", "carrom.test"]

    refused = CliRunner().invoke(main, ["organization", "Pune Club", *options])

    assert refused.exit_code == 2
    assert "give a whole address" in refused.output
