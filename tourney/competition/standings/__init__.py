"""Tables of standings, cross tables, final places and the podium."""
