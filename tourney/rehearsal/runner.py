"""Running a rehearsal through the same services that people use."""

from collections import deque
from dataclasses import dataclass
from random import Random

from sqlalchemy import select

from engine.match import LogEntry, State, Terms, entries
from engine.refusals import NotNow
from engine.words import _
from tourney.competition.draws import drawing
from tourney.competition.draws.due import Due, due
from tourney.competition.draws.schemas import NewDraw, NewPlayoff
from tourney.competition.lifecycle import set_seed
from tourney.competition.log.schemas import Submission
from tourney.competition.log.service import submit
from tourney.competition.matches.tables import ON_TABLE, Match
from tourney.competition.matches.terms import state_of, terms_of
from tourney.competition.standings import playoffs
from tourney.events.tables import Event
from tourney.floor.calls import fill_tables
from tourney.rehearsal.bot_umpire import next_entries
from tourney.rehearsal.captains import captain_ties
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.site import Site

_LEVELS = ("easy", "easy", "medium")


@dataclass(frozen=True)
class BotMatch:
    id: str
    terms: Terms
    state: State
    levels: list[str]
    seed: str


class Runner:
    def __init__(self, site: Site, event_id: str, seed: int) -> None:
        self._site, self._db, self._event_id, self._seed = site, site.db, event_id, seed
        self._by = Actor(name=_("Bot"))
        self._scripts: dict[tuple[str, int], deque[LogEntry]] = {}
        """By the match and the `seq` that each continues from."""
        self._has_news = True
        self.is_busy = False

    async def step(self) -> bool:
        """Make one entry at each table. False once nothing is left to play."""
        if self._has_news:
            await self._organize()
        tables = await self._db.read(self._playing)
        self.is_busy, self._has_news = bool(tables), not tables
        scripts, self._scripts = self._scripts, {}
        for match in tables:
            await self._play(match, scripts.get((match.id, match.state.seq)))
        return bool(tables) or await self._db.read(self._is_unfinished)

    async def _organize(self) -> None:
        for competition_id, step in await self._db.read(self._steps):
            if step.level:
                lot = NewPlayoff(entries=list(step.level), by_lot=True)
                await self._db.write(playoffs.record, competition_id, lot, self._by)
            elif step.step == "draw":
                job, fixtures = await drawing.propose(self._site, competition_id, NewDraw(lot=self._seed))
                await self._db.write(drawing.publish, competition_id, job, fixtures, self._by)
        await self._db.write(captain_ties, self._event_id, self._by)
        await self._db.write(fill_tables, self._event_id, self._by)

    async def _play(self, match: BotMatch, script: deque[LogEntry] | None) -> None:
        state = match.state
        if state.seq == 0:
            # So that who breaks, and the order in sudden death, follow from the rehearsal's seed.
            await self._db.write(set_seed, match.id, Random(match.seed).getrandbits(48))
        if self._is_time(state):
            script = deque([entries.TimeUp()])
        elif not script or state.status != "playing":
            reason = _("Drawn by lot.")
            args = (match.terms, state, match.levels, match.seed, reason)
            script = deque(await self._site.workers.run("play", next_entries, *args))
        try:
            played = await self._db.write(
                submit, match.id, Submission(new_id(), state.seq, script.popleft()), self._by
            )
        except NotNow:
            self._has_news = True  # A person, or another server, got there first.
            return
        self._scripts[match.id, state.seq + 1] = script
        self._has_news |= isinstance(played, Match) and played.status == "finished"

    def _is_time(self, state: State) -> bool:
        if state.status != "playing" or state.sudden_death or state.undecided:
            return False
        is_called = bool(state.card) and state.card[-1].time_called
        return state.bell or (state.clock.run_out(self._db.clock()) and not is_called)

    def _steps(self, tx: Tx) -> list[tuple[str, Due]]:
        return [(one.id, due(tx, one)) for one in tx.find(Event, self._event_id).competitions]

    def _is_unfinished(self, tx: Tx) -> bool:
        return any(step.step != "complete" for _id, step in self._steps(tx))

    def _playing(self, tx: Tx) -> list[BotMatch]:
        """A table where someone has opened the pad is left to them."""
        on_tables = select(Match).where(
            Match.event_id == self._event_id,
            Match.status.in_(ON_TABLE),
            Match.table_id.is_not(None),
            Match.device.is_(None),
        )
        playing = []
        for match in tx.scalars(on_tables.order_by(Match.round, Match.number, Match.key)):
            numbers = [side.entry.number if side.entry else 0 for side in match.sides]
            levels = [Random(f"{self._seed} {number}").choice(_LEVELS) for number in numbers]
            seed = f"{self._seed} {match.competition.number} {match.stage.number} {match.key} {match.seq}"
            playing.append(BotMatch(match.id, terms_of(match), state_of(match), levels, seed))
        return playing
