"""What the entry forms send that the API does not: spare rows, picked players and numbered answers."""

from collections.abc import Sequence

from msgspec import UNSET, structs

from engine.refusals import NotNow
from engine.words import _
from tourney.entries.players import SEPARATOR, suggestions
from tourney.entries.schemas import DETAILS, NewPlayer, RegistrationView
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.visit import Visit


def answers_by_label(visit: Visit, answers: dict[str, str]) -> dict[str, str]:
    """A label may hold a dot, so the fields are numbered and `labels.N` says what `answers.N` answers."""
    typed = visit.typed
    return {str(typed.get(f"labels.{place}", [place])[-1])[:200]: answer for place, answer in answers.items()}


def player_rows(competition: Competition, registration: RegistrationView) -> int:
    """How many players a form asks for before any spare rows."""
    return max(competition.team_size, registration.fewest_players)


def is_blank(player: object) -> bool:
    return not any(getattr(player, detail) for detail in ("name", *DETAILS))


def chosen_players(
    tx: Tx, competition: Competition, players: Sequence[NewPlayer], by: Actor
) -> list[NewPlayer]:
    """Drop the spare rows and those whose name was cleared, and turn a picked suggestion into its player."""
    players = [player for player in players if player.name or not (player.id or is_blank(player))]
    if not any(SEPARATOR in (player.name or "") for player in players):
        return list(players)
    known = suggestions(tx, competition, by)

    def meant(player: NewPlayer) -> NewPlayer:
        if player.name not in known:
            if player.id is None and SEPARATOR in (player.name or ""):
                raise NotNow(_("%(name)s is no longer free to enter. Pick again.", name=player.name))
            return player
        # Details in the row of a player who is being replaced are that player's.
        details = {name: (not player.id and getattr(player, name)) or UNSET for name in DETAILS}
        return structs.replace(player, id=known[player.name].id, name=None, **details)

    return [meant(player) for player in players]
