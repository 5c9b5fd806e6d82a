"""Paper and exports over the API."""

from tourney.printing.delivery import API_PATHS, routes

globals().update(routes(__name__, lambda document: API_PATHS[document.about]))
