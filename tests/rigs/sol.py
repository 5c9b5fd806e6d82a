"""SoL 5.26, the leading carrom program, on loopback and driven by the calls that its own desktop makes."""

import datetime
import http.cookiejar
import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import time
import urllib.parse
import urllib.request
import uuid
from pathlib import Path

import httpx

from tests.rigs.needs import missing

HOME = Path(tempfile.gettempdir(), "sol-5.26")
SYLLABLES = [
    "bal",
    "cor",
    "den",
    "fal",
    "gar",
    "hol",
    "jin",
    "kor",
    "lam",
    "mer",
    "nov",
    "pal",
    "ros",
    "sil",
    "tor",
    "vek",
]


class Sol:
    def __enter__(self):
        if not (HOME / "bin/soladmin").exists():
            micromamba = shutil.which("micromamba") or missing("micromamba, which installs SoL, is not here.")
            subprocess.run(
                [micromamba, "create", "-qy", "-p", HOME, "-c", "conda-forge", "python=3.13", "pip"],
                check=True,
                capture_output=True,
            )
            subprocess.run([HOME / "bin/pip", "install", "-q", "sol==5.26"], check=True, capture_output=True)
        self.folder, password = tempfile.TemporaryDirectory(), uuid.uuid4().hex
        config = Path(self.folder.name, "config.ini")
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.base = f"http://127.0.0.1:{probe.getsockname()[1]}"
        subprocess.run(
            [HOME / "bin/soladmin", "create-config", "-p", password, "-d", self.folder.name, config],
            check=True,
            capture_output=True,
        )
        settings = re.sub(r"(?m)^host *=.*", "host = 127.0.0.1", config.read_text())
        config.write_text(re.sub(r"(?m)^port *=.*", "port = " + self.base.rpartition(":")[2], settings))
        subprocess.run([HOME / "bin/soladmin", "initialize-db", config], check=True, capture_output=True)
        self.process = subprocess.Popen(
            [HOME / "bin/pserve", config],
            cwd=self.folder.name,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
        )
        for _ in range(600):
            try:
                self.call("/auth/login", username="admin", password=password)
                return self
            except OSError:
                time.sleep(0.1)
        self.__exit__()
        raise TimeoutError("SoL did not start")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def get(self, path):
        return self.opener.open(self.base + path).read()

    def call(self, path, **fields):
        answer = json.load(self.opener.open(self.base + path, urllib.parse.urlencode(fields).encode()))
        assert answer["success"], answer
        return answer

    def upload(self, body):
        cookies = next(one.cookiejar for one in self.opener.handlers if hasattr(one, "cookiejar"))
        files = {"archive": ("events.sol", body)}
        answer = httpx.post(
            f"{self.base}/bio/upload", files=files, cookies=cookies, timeout=1800, trust_env=False
        ).json()
        assert answer["success"], answer

    def column(self, query, *values):
        with sqlite3.connect(f"file:{self.folder.name}/SoL.sqlite?mode=ro", uri=True) as database:
            return [x for (x,) in database.execute(query, values)]

    def save(self, key, rows):
        self.call(
            "/bio/saveChanges",
            modified_records=json.dumps([[key, row] for row in rows]),
            deleted_records="[]",
        )

    def new(self, table, key, rows):
        self.save(key, rows)
        return self.column(f"select {key} from {table} order by 1 desc limit ?", len(rows))[::-1]

    def swiss(self, count):
        first, tag = self.column("select count(*) from players")[0], os.urandom(3).hex()
        names = (
            "".join(SYLLABLES[i >> shift & 15] for shift in (0, 4, 8, 12)).title()
            for i in range(first, first + count)
        )
        players = self.new(
            "players",
            "idplayer",
            [
                {
                    "firstname": "Asha",
                    "lastname": name,
                    "nickname": "",
                    "nationality": "ITA",
                    "agreedprivacy": "A",
                }
                for name in names
            ],
        )
        (club,) = self.new("clubs", "idclub", [{"description": "Club " + tag, "nationality": "ITA"}])
        (season,) = self.new(
            "championships",
            "idchampionship",
            [{"description": "Season " + tag, "idclub": club, "playersperteam": 1}],
        )
        (made,) = self.new(
            "tourneys",
            "idtourney",
            [
                {
                    "description": "Open " + tag,
                    "idchampionship": season,
                    "date": str(datetime.datetime.now(datetime.UTC).date()),
                    "system": "swiss",
                    "couplings": "dazed",
                }
            ],
        )
        self.new(
            "competitors", "idcompetitor", [{"idtourney": made, "idplayer1": player} for player in players]
        )
        return made

    def open_matches(self, tourney):
        return self.column("select idmatch from matches where idtourney=? and score1=0 and score2=0", tourney)
