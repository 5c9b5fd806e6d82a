"""Paper and exports over the API."""

from tourney.printing.delivery import API_PATHS, routes

ROUTES = routes(lambda document: API_PATHS[document.about])
