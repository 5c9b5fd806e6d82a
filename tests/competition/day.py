"""An event run through the services by chance. Each act is one transaction, and may be refused."""

import msgspec
from sqlalchemy import select

from engine.match import allowed, read_entry
from engine.refusals import Impossible, NotNow
from tourney.access.actors import first_organization
from tourney.competition import changes
from tourney.competition.corrections import service as corrections
from tourney.competition.draws import drawing, editing
from tourney.competition.draws.due import due
from tourney.competition.draws.schemas import DrawChange, DrawnRound, NewDraw, NewPlayoff
from tourney.competition.draws.stages import drawn_stages, is_built_on
from tourney.competition.log.schemas import NewWithdrawal, Submission
from tourney.competition.log.service import submit
from tourney.competition.matches.queries import rubbers_of
from tourney.competition.matches.tables import ON_TABLE, OPEN, Match
from tourney.competition.matches.terms import state_of, terms_of
from tourney.competition.standings import playoffs
from tourney.competition.ties import service as ties
from tourney.competition.ties.line_ups import line_ups
from tourney.competition.ties.schemas import NewLineUp
from tourney.entries import service as entries
from tourney.entries.schemas import NewEntry, NewSubstitution
from tourney.entries.tables import Entry
from tourney.events import competitions
from tourney.events import service as events
from tourney.events.schemas import NewCompetition, NewEvent
from tourney.events.stage_setup import setup_of
from tourney.events.tables import Competition
from tourney.floor.calls import fill_tables
from tourney.storage.columns import new_id
from tourney.web.actor import Actor

TWO_SIDED = [
    [{"format": "knockout"}],
    [{"format": "knockout", "third_place": True}],
    [{"format": "double_elimination"}],
    [{"format": "round_robin"}],
    [{"format": "swiss"}],
    [{"format": "round_robin", "qualify": 2}, {"format": "knockout"}],
    [{"format": "round_robin", "groups": 2, "qualify": 1}, {"format": "knockout"}],
    [{"format": "swiss", "rounds": 2, "qualify": 3}, {"format": "knockout"}],
    [{"format": "knockout", "qualify": 2}, {"format": "round_robin"}],
]
OCTA = [
    [{"format": "heats"}],
    [{"format": "heats", "advance": 2}],
    [{"format": "heats", "wildcard": True}],
    [{"format": "heats", "byes": True}],
    [{"format": "league", "rounds": 2}],
    [{"format": "league", "rounds": 1, "qualify": 4}, {"format": "heats"}],
]
REFUSED = object()


class Day:
    def __init__(self, db, lot):
        self.db, self.lot, self.commits = db, lot, 0
        self.is_octa = lot.random() < 0.33
        self.has_ties = not self.is_octa and lot.random() < 0.4
        stages, rules = lot.choice(OCTA if self.is_octa else TWO_SIDED), "octa"
        if not self.is_octa:
            tie = {
                "rubbers": ["singles"] * lot.choice([2, 3]),
                "appearances": 3,
                "play_out": lot.random() < 0.5,
            }
            stages = [{**one, "match": {"games": 1}, "tie": tie if self.has_ties else None} for one in stages]
            rules = "icf"
        self.stages = stages
        self.size = 2 if self.has_ties else 1
        with db.writing() as tx:
            self.by = Actor(name="Organizer", organization_id=first_organization(tx).id, is_owner=True)
            details = {"name": "Fest", "timezone": "UTC", "currency": "INR", "tables": 2}
            self.event = events.create_event(tx, msgspec.convert(details, NewEvent), self.by).id
            details = {"name": "Open", "rules": rules, "team_size": self.size, "stages": stages}
            new = msgspec.convert(details, NewCompetition)
            self.id = competitions.create_competition(tx, self.event, new, self.by).id
            count = lot.randint(5, 11) if self.is_octa else lot.randint(4, 4 if self.has_ties else 6)
            for _entry in range(count):
                self.enter(tx)

    def do(self, act, *args):
        self.db.clock.advance(minutes=1)
        answer = self._within(self.db.writing(), act, args)
        self.commits += answer is not REFUSED
        return answer

    def look(self, query):
        return self._within(self.db.reading(), query, ())

    def _within(self, transaction, act, args):
        try:
            with transaction as tx:
                return act(tx, *args)
        except (Impossible, NotNow) as refusal:
            self.refusal = refusal.message
            return REFUSED

    def competition(self, tx):
        return tx.find(Competition, self.id)

    def matches(self, tx, *where):
        query = select(Match).where(Match.competition_id == self.id, *where)
        return sorted(tx.scalars(query), key=lambda one: (one.stage.number, one.round, one.key, one.status))

    def entries(self, tx, *where):
        return tx.scalars(
            select(Entry).where(Entry.competition_id == self.id, *where).order_by(Entry.number)
        ).all()

    def any(self, things):
        if not things:
            raise NotNow("There is none.")
        return self.lot.choice(things)

    def open_match(self, tx, *, ties=False):
        found = [one for one in self.matches(tx, Match.status.in_(ON_TABLE)) if ties or not one.is_tie]
        return self.any([one for one in found if one.has_started] * 2 + found)

    def log(self, tx, match, type, **fields):
        sent = Submission(new_id(), match.seq, read_entry({"type": type, **fields}), None, match.entry_ids)
        return submit(tx, match.id, sent, self.by)

    def some_result(self, match):
        sides = range(len(match.sides))
        if self.is_octa or match.is_tie:
            absent = [side for side in match.absent_sides if not match.is_tie and match.status != "finished"]
            absent = absent or list(terms_of(match).absent)
            left = [self.lot.randint(1, 3) for _side in sides]
            order = sorted(sides, key=lambda side: (side in absent, left[side]))
            places = [min(order.index(side), len(sides) - len(absent)) + 1 for side in sides]
            return {"places": places} if match.is_tie else {"left": left, "places": places, "absent": absent}
        loser, games = self.lot.randrange(2), terms_of(match).match.get("games", 1) // 2 + 1
        return {"games": [[self.lot.choice([10, 20]) if side == loser else 25 for side in sides]] * games}

    def replays_the_past(self, tx):
        found = self.matches(tx, Match.status != "void")
        latest = {one.stage_id: one.round for one in found}
        return any(
            one.status in OPEN and is_built_on(one.stage, one.round, latest[one.stage_id]) for one in found
        )

    # Acts

    def enter(self, tx):
        players = [{"name": new_id()} for _player in range(self.size)]
        return entries.add_entry(tx, self.id, msgspec.convert({"players": players}, NewEntry), self.by).id

    def draw(self, tx, **asked):
        step = due(tx, self.competition(tx))
        if step.step == "playoff":
            order = self.lot.sample(step.level, len(step.level))
            return playoffs.record(tx, self.id, NewPlayoff(entries=order), self.by)
        task = drawing.prepare(tx, self.id, NewDraw(**asked) if step.round > 1 else NewDraw(lot=1, **asked))
        return drawing.publish(tx, self.id, task, drawing.pair(task), self.by)

    def take_back(self, tx):
        stage = self.any(drawn_stages(self.competition(tx))[-1:])
        last = max(one.round for one in self.matches(tx, Match.stage_id == stage.id, Match.status != "void"))
        drawing.take_back(
            tx, self.id, DrawnRound(stage.number, last if stage.format == "swiss" else 1), self.by
        )

    def call(self, tx):
        fill_tables(tx, self.event, self.by)

    def hand_in(self, tx, gives_away=0.0):
        """Every line-up that is due."""
        for tie in self.matches(tx, Match.status == "ready", Match.parent_id.is_(None)):
            for side in tie.sides if tie.is_tie else ():
                if side.entry_id not in line_ups(tx, tie, rubbers_of(tx, tie)):
                    named = [
                        [] if self.lot.random() < gives_away else [self.lot.choice(side.entry.players).id]
                        for _rubber in tie.stage.tie["rubbers"]
                    ]
                    ties.hand_in(tx, tie.id, side.entry_id, NewLineUp(named), self.by)

    def strokes(self, tx):
        match = self.open_match(tx)
        for type in ("toss", "start", "stroke"):
            if type in allowed(terms_of(match), state_of(match)):
                own = state_of(match).position.seat % len(match.sides)
                pocketed = [int(side == own) for side in range(len(match.sides))]
                self.log(tx, match, type, **({"pocketed": pocketed} if type == "stroke" else {}))
        return match

    def leave_over(self, tx):
        match = self.strokes(tx)
        if self.is_octa:
            self.log(tx, match, "time_up")
        else:
            self.log(tx, match, "concede", side=self.lot.randrange(2), what="match")

    def result(self, tx):
        self.finish(tx, self.open_match(tx))

    def finish(self, tx, match):
        if match.status == "over":
            self.log(tx, match, "confirm")
        else:
            self.log(tx, match, "result", **self.some_result(match))

    def walkover(self, tx):
        match = self.open_match(tx, ties=True)
        absent = self.lot.sample(range(len(match.sides)), self.lot.choice([1, 1, 2]))
        return self.log(tx, match, "walkover", absent=absent).id

    def undo(self, tx, match_id=None):
        match = tx.find(Match, match_id) if match_id else self.any(self.matches(tx, Match.seq > 0))
        return self.log(tx, match, "undo").id

    def some_correction(self, tx):
        match = self.any(self.matches(tx, Match.status == "finished"))
        return match.id, corrections.typed_from(self.some_result(match) if self.lot.random() < 0.8 else None)

    def correct(self, tx, match_id, typed, downstream):
        return corrections.correct(tx, match_id, typed, "Misread", downstream, self.by)

    def some_swap(self, tx):
        return DrawChange(swap=[entry.id for entry in self.lot.sample(self.entries(tx), 2)])

    def change_draw(self, tx, change):
        return editing.apply(tx, self.id, change, self.by)

    def check_in(self, tx):
        entries.check_in(tx, self.any(self.entries(tx)).id, True, self.by)

    def substitute(self, tx):
        entry = self.any(self.entries(tx))
        new = {
            "leaving": self.lot.choice(entry.players).id,
            "joining": {"name": new_id()},
            "reason": "Unwell",
        }
        changes.substitute(tx, entry.id, msgspec.convert(new, NewSubstitution), self.by)

    def withdraw(self, tx, disqualified=False):
        entry = self.any(self.entries(tx, Entry.left_at.is_(None)))
        return changes.withdraw(tx, entry.id, NewWithdrawal(disqualified), self.by).id

    def reinstate(self, tx, entry_id=None, downstream=None):
        entry_id = entry_id or self.any(self.entries(tx, Entry.left_at.is_not(None))).id
        changes.reinstate(tx, entry_id, self.by, downstream)

    def change_length(self, tx):
        stage = self.lot.choice(self.competition(tx).stages)
        length = {"options": {"minutes": self.lot.choice([10, 15])}} if self.is_octa else {}
        length = length or {"match": {"games": self.lot.choice([1, 3])}}
        changes.change_stage(tx, stage.id, setup_of(stage) | length, self.by)

    def play_on(self, tx):
        """One step towards the end, as the staff would take it. False at the end."""
        step = due(tx, self.competition(tx))
        if step.step in ("draw", "playoff"):
            self.draw(tx)
        elif step.step == "play":
            before = [(one.id, one.status) for one in self.matches(tx)]
            self.hand_in(tx)
            found = self.matches(tx, Match.status.in_(ON_TABLE))
            playable = [one for one in found if not one.is_tie]
            level = [one for one in found if one.is_tie and ties.tie_view(tx, one).level]
            for match in playable or level:
                if match in tx and match.status in ON_TABLE:
                    self.finish(tx, match)
            assert before != [(one.id, one.status) for one in self.matches(tx)], "the event is stuck"
        return step.step != "complete"
