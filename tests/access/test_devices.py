"""Whether a phone has got through."""

import time

from tests.rigs.people import signed_in
from tests.rigs.stories import new_event


def test_only_another_device_counts_as_having_got_through(service, api):
    event = new_event(api)
    page = f"/manage/events/{event['id']}/connect"
    owner = signed_in(service)
    owner.open(page)
    assert "A device has got through" not in owner.open(page)

    # The server believes a proxy on loopback about who is asking.
    service.visitor().http.get("/", headers={"x-forwarded-for": "192.0.2.7"})

    for _ in range(3000):
        if api.get(f"/events/{event['id']}/connection")["reached_at"]:
            break
        time.sleep(0.02)
    assert "A device has got through" in owner.open(page)
