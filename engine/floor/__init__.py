"""Which match goes to which table now, and when the event will end. It knows no format and no clock."""

from engine.floor.calls import Queue, Wait, WaitReason, best_table, holds, queue
from engine.floor.forecasts import Forecast, forecast
from engine.floor.state import Floor, Pending, Playing, Round, daily_hours

__all__ = [
    "Floor",
    "Forecast",
    "Pending",
    "Playing",
    "Queue",
    "Round",
    "Wait",
    "WaitReason",
    "best_table",
    "daily_hours",
    "forecast",
    "holds",
    "queue",
]
