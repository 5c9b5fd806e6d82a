"""What to call the seats, sides and colours of a match when a ruling is put in words."""

from engine.rules import Names
from engine.words import _
from tourney.competition.matches.cards import side_colour
from tourney.competition.matches.queries import player_names
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import terms_of
from tourney.storage.transaction import Tx


def names_of(tx: Tx, match: Match) -> Names:
    """Partners sit opposite, so the seats go round the sides once for each partner."""
    terms = terms_of(match)
    players = player_names(tx, match)
    sides = [side.entry.name if side.entry else _("Nobody") for side in match.sides]
    seats = []
    for seat in range(terms.seats):
        turn, side = divmod(seat, terms.sides)
        seats.append(players[side][turn] if turn < len(players[side]) else sides[side])
    colours = [side_colour(match, side.number) for side in match.sides]
    return Names(seats=seats, sides=sides, colours=[colour.name.lower() for colour in colours if colour])
