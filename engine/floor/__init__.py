"""Which match goes to which table now, and when the event will end. It knows no format and no clock."""

from engine.floor.calls import Queue, Wait, holds, queue
from engine.floor.forecasts import Forecast, forecast
from engine.floor.state import Fixture, Floor, Playing, Round, daily_hours

__all__ = [
    "Fixture",
    "Floor",
    "Forecast",
    "Playing",
    "Queue",
    "Round",
    "Wait",
    "daily_hours",
    "forecast",
    "holds",
    "queue",
]
