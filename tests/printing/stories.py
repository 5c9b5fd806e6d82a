"""Competitions with the kinds of names that break paper."""

from base64 import b64encode
from io import BytesIO

from PIL import Image

from tests.rigs.stories import enter, log, new_competition

LONG = (
    "The Extraordinarily Persistent Queen Hunters of the Mechanical Engineering Department, Evening Batch B"
)
RED = (180, 30, 20)
HOSTILE = '</style><img src="file:///none">"; } =1+1'
NAMES = ["श्रीकृष्ण", "கொற்றவை", "ثنا", LONG, "ශ්‍රී ලංකා", HOSTILE]


def with_hard_names(api, count, event=None, **details):
    competition = new_competition(api, event, **details)
    names = [*NAMES, *(f"Team {number}" for number in range(len(NAMES) + 1, count + 1))][:count]
    competition["entries"] = [
        enter(api, competition, number, name=name) for number, name in enumerate(names, 1)
    ]
    return competition


def start(api, match):
    log(api, match, "toss", seat=0)
    log(api, match, "start")


def squeezed(text):
    """Without its spaces, since a long name may wrap anywhere."""
    return "".join(text.split())


def picture(size=(400, 200), mode="RGB", colour=RED, kind="PNG", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def set_logo(api, event_id):
    api.put(f"/events/{event_id}/logo", {"file": b64encode(picture()).decode()})
