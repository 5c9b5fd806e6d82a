"""Whether a phone has got through."""

import socket
import time

from tests.rigs.people import signed_in
from tests.rigs.stories import new_event
from tourney.access import devices


def test_only_another_device_counts_as_having_got_through(service, api, monkeypatch):
    event = new_event(api)
    page = f"/manage/events/{event['id']}/connect"
    owner = signed_in(service)
    owner.open(page)
    assert "A device has got through" not in owner.open(page)

    monkeypatch.setattr(devices, "is_loopback", lambda _host: False)
    with socket.create_connection(("127.0.0.1", service.port), source_address=("127.0.0.2", 0)) as phone:
        phone.sendall(b"GET / HTTP/1.0\r\n\r\n")
        phone.recv(100)

    for _ in range(3000):
        if api.get(f"/events/{event['id']}/connection")["reached_at"]:
            break
        time.sleep(0.02)
    assert "A device has got through" in owner.open(page)
