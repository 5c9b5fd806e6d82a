"""A phone that is not on the venue's Wi-Fi, and one that looks for its team."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.mirror.rig import until
from tests.rigs.browser import assert_accessible, assert_fits, plain_http
from tests.rigs.needs import missing
from tests.rigs.process import free_port
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, new_competition

pytestmark = [pytest.mark.slow, sqlite_only]
PROXIES = {
    "buffers": "proxy_ignore_headers X-Accel-Buffering; "
    "gzip on; gzip_proxied any; gzip_types text/event-stream;",
    "drops": "proxy_read_timeout 1s; proxy_ignore_headers X-Accel-Buffering;",
}


@contextmanager
def nginx(folder, upstream, for_streams):
    program = (
        shutil.which("nginx")
        or shutil.which("nginx", path="/usr/sbin")
        or missing("nginx is not installed (Debian: nginx-light).")
    )
    port = free_port()
    paths = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths}"
        f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {upstream}; }}"
        f"location /live {{ proxy_pass {upstream}; {for_streams} }} }} }}"
    )
    with subprocess.Popen([program, "-e", folder / "errors", "-c", folder / "nginx.conf"]) as running:
        try:
            until((folder / "pid").exists)
            yield f"http://127.0.0.1:{port}"
        finally:
            running.kill()


@pytest.mark.parametrize("habit", PROXIES)
def test_a_page_stays_live_behind_a_proxy_that_spoils_its_stream(service, api, open_page, tmp_path, habit):
    octa, phone = new_competition(api, entries=4), open_page("phone")
    [final] = draw(api, octa)
    with nginx(tmp_path, service.url, PROXIES[habit]) as address:
        phone.goto(plain_http(f"{address}/c/{octa['id']}"))
        phone.wait_for_timeout(500)

        log(api, final, "result", places=[1, 2, 3, 4])

        expect(phone.locator("#podium")).to_be_visible()


def test_finding_my_team_keeps_its_next_match_on_top_and_scrolls_to_it(service, api, open_page):
    octa, phone = new_competition(api, entries=40), open_page("phone")
    last = [match for match in draw(api, octa) if match["round"] == 1][-1]
    name = api.get(f"/entries/{last['entries'][0]}")["name"]
    phone.goto(plain_http(f"{service.url}/c/{octa['id']}"))

    phone.get_by_role("searchbox").fill(name)
    phone.keyboard.press("Enter")

    expect(phone.locator("[data-next]")).to_contain_text("Against")
    expect(phone.locator("#draw li.marked").last).to_be_in_viewport()
    expect(phone.locator("[data-next]")).to_be_in_viewport(ratio=1)
    assert_fits(phone)
    assert_accessible(phone)
