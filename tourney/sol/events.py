"""Writing one tourney as an event with one competition. Rows go in by the thousand."""

from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime, time
from typing import Any

from msgspec import structs
from sqlalchemy import select

from engine.formats import Bye, Entrant
from tourney.competition.draws.tables import Draw, Feed
from tourney.competition.matches.tables import Match, ResultVersion, Side
from tourney.entries.names import free_name
from tourney.entries.tables import Entry, Member, Player, name_key
from tourney.events.colours import USUAL_COLOURS
from tourney.events.schemas import NewEvent
from tourney.events.service import create_event
from tourney.events.stages import CheckedSetup
from tourney.events.tables import Competition, Eligibility, Published, Stage
from tourney.fees.tables import Payment
from tourney.seasons.tables import Score
from tourney.sol.shapes import Competitor, Tourney
from tourney.sol.stages import SolStage, stages_of
from tourney.storage.bulk import insert_rows
from tourney.storage.columns import Base, ids_in_a_row, new_id
from tourney.storage.transaction import Tx, event_topic
from tourney.web.actor import Actor

_RULES = "icf"


def has_gone_on_here(tx: Tx, competition: Competition) -> bool:
    kinds = (ResultVersion, Payment)
    has_log = tx.scalar(
        select(Match.id).where(Match.competition_id == competition.id, Match.seq > 0).limit(1)
    )
    return bool(has_log) or any(tx.has(kind, event_id=competition.event_id) for kind in kinds)


def new_competition(tx: Tx, tourney: Tourney, like: NewEvent, by: Actor) -> Competition:
    name = " ".join(tourney.description.split())[:120]
    tables = 1 if tourney.prized else max(1, min(600, len(tourney.competitors) // 2))
    details = NewEvent(
        name=name,
        venue=(tourney.location or "")[:200],
        starts_on=tourney.date,
        timezone=like.timezone,
        currency=like.currency,
        tables=tables,
    )
    event = create_event(tx, details, by)
    event.created_at = min(tx.now, _noon_of(tourney))  # Lists of events go by this.
    return tx.insert(
        Competition(
            event=event, number=1, name=name, rules=_RULES, team_size=1, fee=0, colours=[*USUAL_COLOURS]
        )
    )


def _noon_of(tourney: Tourney) -> datetime:
    return datetime.combine(tourney.date, time(12), UTC)


class EventWriter:
    """The competition has no stages or entries yet."""

    def __init__(
        self, tx: Tx, competition: Competition, tourney: Tourney, player: Callable[[int], Player]
    ) -> None:
        self.tx, self.competition, self.tourney, self.player = tx, competition, tourney, player
        self.at = min(tx.now, _noon_of(tourney))
        self.rows: dict[type[Base], list[dict[str, Any]]] = {
            kind: [] for kind in (Stage, Entry, Member, Draw, Match, Side, Feed)
        }
        self.teams: dict[str | None, list[str]] = defaultdict(list)
        self.ids = ids_in_a_row()

    def write(self) -> list[Score] | None:
        """Gives the season's points, if it is closed."""
        tx, competition, tourney = self.tx, self.competition, self.tourney
        taken: set[str] = set()
        entrants = [self.add_entry(number, one, taken) for number, one in enumerate(tourney.competitors, 1)]
        for number, stage in enumerate(stages_of(tourney, entrants), 1):
            self.add_stage(number, stage)
        for table, rows in self.rows.items():
            insert_rows(tx, table, rows, event_id=competition.event_id)
        tx.expire(competition, ["stages"])
        competition.team_size = max((len(one.players) for one in tourney.competitors), default=1)
        competition.keeps_its_table = tourney.prized and bool(entrants)
        tx.touch(event_topic(competition.event_id))
        if not competition.keeps_its_table:
            return None
        competition.eligibility = Eligibility(categories=["women", "juniors", "veterans", "nations"])
        order = sorted(
            zip(tourney.competitors, entrants, strict=True), key=lambda pair: self.standing(pair[0])
        )
        competition.published = [
            Published(entrant.id, one.points, one.bucholz, one.netscore, one.totscore)
            for one, entrant in order
        ]
        return [Score(entrant.id, place, float(one.prize)) for place, (one, entrant) in enumerate(order, 1)]

    def standing(self, one: Competitor) -> tuple[float, ...]:
        """Competitors come in order of name, which is the last tie-break."""
        figures = {
            "swiss": (one.points, one.bucholz, one.netscore, one.totscore),
            "roundrobin": (one.points, one.netscore, one.totscore),
            "knockout": (one.points,),
        }[self.tourney.system]
        return tuple(-figure for figure in (float(one.prize), *figures))

    def add_entry(self, number: int, competitor: Competitor, taken: set[str]) -> Entrant:
        id, players = next(self.ids), [*dict.fromkeys(map(self.player, competitor.players))]
        title = " & ".join(player.name for player in players)
        name = free_name(title, taken)
        taken.add(name_key(name))
        self.teams[id] = [player.id for player in players]
        self.rows[Entry].append(
            {
                "id": id,
                "competition_id": self.competition.id,
                "number": number,
                "name": name,
                "name_key": name_key(title),
                "fee": 0,
                "created_at": self.at,
                "status": "withdrawn" if competitor.retired else "accepted",
                "left_at": self.at if competitor.retired else None,
                "left_as": "accepted" if competitor.retired else None,
            }
        )
        self.rows[Member] += [
            {"id": next(self.ids), "entry_id": id, "player_id": one.id, "number": place}
            for place, one in enumerate(players)
        ]
        return Entrant(id, club=players[0].club or None, nation=players[0].nation or None)

    def add_stage(self, number: int, stage: SolStage) -> None:
        id, is_drawn = (
            new_id(),
            bool(stage.matches or (number == 1 and self.tourney.prized and stage.entrants)),
        )
        where = {"competition_id": self.competition.id}
        setup = structs.asdict(CheckedSetup.read(stage.setup, _RULES))
        self.rows[Stage].append(
            {"id": id, "number": number, "drawn_at": self.at if is_drawn else None, **where, **setup}
        )
        if is_drawn:
            self.rows[Draw].append(
                {"stage_id": id, "lot": 0, "entrants": stage.entrants, "first_field": len(stage.entrants)}
            )
        for one in stage.matches:
            match_id, fixture = next(self.ids), one.fixture
            status = (
                "bye"
                if Bye() in fixture.slots
                else "finished"
                if one.result
                else "ready"
                if all(one.entries)
                else "waiting"
            )
            at = self.at if one.result else None
            self.rows[Match].append(
                {
                    "id": match_id,
                    "stage_id": id,
                    "key": fixture.key,
                    "fixture": fixture,
                    "round": fixture.round,
                    "number": fixture.number,
                    "status": status,
                    "has_started": one.result is not None,
                    "recorded": one.result,
                    "result": one.result,
                    "started_at": at,
                    "finished_at": at,
                    "noted_boards": one.boards,
                    **where,
                }
            )
            self.rows[Side] += [
                {
                    "id": next(self.ids),
                    "match_id": match_id,
                    "number": side,
                    "entry_id": entry,
                    "player_ids": self.teams[entry] if one.result else None,
                }
                for side, entry in enumerate(one.entries)
            ]
            self.rows[Feed] += [
                {"stage_id": id, "feeder": key, "key": fixture.key} for key in fixture.feeders
            ]
