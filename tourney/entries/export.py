"""The entries as a sheet that imports back unchanged, which is why its headers are not translated."""

from tourney.entries.service import entries_of
from tourney.entries.sheets import ANSWER_MARK
from tourney.entries.tables import Entry
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx
from tourney.text.spreadsheets import Cell

_DETAILS = {"name": "name", "phone": "phone", "email": "email", "code": "ID", "club": "club"}


def entries_table(tx: Tx, competition_id: str) -> tuple[str, list[str], list[list[Cell]]]:
    """A name for the file, the header and the rows."""
    competition = tx.find(Competition, competition_id)
    entries = entries_of(tx, competition_id)
    width = max((len(entry.members) for entry in entries), default=competition.team_size)
    questions = list(dict.fromkeys(label for entry in entries for label in entry.answers))
    header = [
        "No",
        "Team",
        *(f"Player {place + 1} {word}" for place in range(width) for word in _DETAILS.values()),
        "Seed",
        "Status",
        *(ANSWER_MARK + label for label in questions),
    ]

    def row(entry: Entry) -> list[Cell]:
        details = [getattr(player, detail) for player in entry.players for detail in _DETAILS]
        details += [""] * (width * len(_DETAILS) - len(details))
        status = "awaiting approval" if entry.status == "pending" else entry.status
        return [
            entry.number,
            entry.team_name,
            *details,
            entry.seed,
            status,
            *map(entry.answers.get, questions),
        ]

    return competition.name, header, [row(entry) for entry in entries]
