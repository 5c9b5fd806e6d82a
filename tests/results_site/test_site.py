import io
import re
import zipfile

from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, enter, log, matches, new_competition


@sqlite_only
def test_the_site_has_every_round_needs_no_server_and_holds_nothing_private(service, api):
    swiss = new_competition(
        api,
        entries=3,
        team_size=1,
        rules="icf",
        stages=[{"format": "swiss", "rounds": 2, "match": {"games": 1}}],
    )
    secret = enter(api, swiss, 4, name='"Rooks" <b>', players=[{"name": "Asha", "phone": "9000001101"}])
    for _round in range(2):
        draw(api, swiss)
        for match in matches(api, swiss, "ready"):
            log(api, match, "result", games=[[25, 12]])

    site = zipfile.ZipFile(io.BytesIO(api.get(f"/events/{swiss['event']}/site.zip")))

    pages = {name: site.read(name).decode() for name in site.namelist() if name.endswith(".html")}
    assert {"index.html", "1-draw.html", "1-standings.html", "1-matches.html"} <= pages.keys()
    assert all(
        f"Round {number}" in "".join(text for name, text in pages.items() if "draw" in name)
        for number in (1, 2)
    )
    assert site.read("1-standings.pdf").startswith(b"%PDF")
    assert "&#34;Rooks&#34; &lt;b&gt;" in pages["1-standings.html"]
    for text in pages.values():
        assert set(re.findall(r' (?:href|src)="([^"#]+)', text)) <= set(site.namelist())
        assert not re.search(rf"<script|<form|9000001101|{secret['link'].rpartition('-')[2]}", text)
