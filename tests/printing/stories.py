"""Competitions with the kinds of names that break paper."""

from tests.rigs.stories import enter, log, new_competition

LONG = (
    "The Extraordinarily Persistent Queen Hunters of the Mechanical Engineering Department, Evening Batch B"
)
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
