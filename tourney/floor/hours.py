"""The hours in which an event is played."""

import datetime
from typing import Annotated

from msgspec import Meta

from tourney.web.shapes import Input

ClockTime = Annotated[
    str, Meta(max_length=5, pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$", description="Such as 14:00")
]


class PlayingBreak(Input):
    start: ClockTime
    end: ClockTime


class PlayingDay(Input):
    """Playing hours, in the venue's time. A day that closes before it opens runs past midnight."""

    date: datetime.date
    opens: ClockTime
    closes: ClockTime
    breaks: Annotated[list[PlayingBreak], Meta(max_length=10)] = []
