"""Running the hall: calls to tables, the control room, the hall screen and the forecast."""
