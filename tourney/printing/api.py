"""Paper and exports over the API."""

from tourney.printing.catalog import DOCUMENTS
from tourney.printing.delivery import API_PATHS, route

ROUTES = [route(document, API_PATHS[document.about], f"api:{document.file}") for document in DOCUMENTS]
