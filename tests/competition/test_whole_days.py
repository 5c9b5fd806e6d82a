"""A model of a whole day. `TOURNEY_DAYS` and `TOURNEY_SEED` make a longer run, or another one."""

import os
import secrets
import sys
from itertools import pairwise
from random import Random

from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from sqlalchemy import delete

from engine.formats import Place
from engine.refusals import Impossible, NotNow
from tests.competition.day import REFUSED, Day
from tests.rigs.service import Clock
from tourney.app import application
from tourney.competition import lifecycle
from tourney.competition.draws import editing, stages
from tourney.competition.draws.due import due
from tourney.competition.draws.schemas import DrawChange
from tourney.competition.matches.cards import cards
from tourney.competition.matches.queries import players_of
from tourney.competition.matches.tables import ON_TABLE, Match
from tourney.competition.standings.service import on_podium, overall, stage_standings
from tourney.entries.substitutions import substitutions_of
from tourney.entries.tables import Player
from tourney.events.tables import Event
from tourney.floor.alerts import alerts
from tourney.floor.progress import progress_of
from tourney.printing.documents.certificates import certificates
from tourney.printing.options import PrintOptions
from tourney.storage.database import Database
from tourney.team_page.service import status_of

IDS = Random()
CHANCE = st.integers(0, 2**32)
# How often each happens. A day is short, so that many different ones are tried.
ACTS = {
    "play_on": 5,
    "result": 6,
    "strokes": 3,
    "leave_over": 2,
    "walkover": 2,
    "undo": 2,
    "call": 3,
    "correct": 4,
    "swap": 1,
    "enter_late": 1,
    "check_in": 1,
    "substitute": 1,
    "withdraw": 4,
    "disqualify": 2,
    "reinstate": 4,
    "change_length": 1,
    "take_back": 1,
    "withdraw_and_reinstate": 2,
    "walkover_and_undo": 1,
    "swap_twice": 1,
}


class WholeDay(RuleBasedStateMachine):
    db = None
    days = 0

    @initialize(chance=CHANCE)
    def begin(self, chance):
        IDS.seed(f"{chance} ids")
        with self.db.writing() as tx:
            tx.execute(delete(Event))
            tx.execute(delete(Player))
        self.day = day = Day(self.db, Random(f"{chance} {os.environ.get('TOURNEY_SEED')}"))
        note(day.stages)
        self.chance, self.played, self.checked = chance, {}, None
        if day.lot.random() < 0.2:
            for _entry in range(6):
                day.do(day.check_in)
            day.do(lambda tx: day.draw(tx, present_only=True))
        day.do(day.draw)
        day.do(day.hand_in, 0.1)

    @rule(chance=CHANCE)
    def act(self, chance):
        day = self.day
        day.lot.seed(f"{self.chance} {chance} {day.lot.random()}")
        [name] = day.lot.choices(list(ACTS), list(ACTS.values()))
        note(name)
        if name == "result" and day.has_ties:
            day.do(day.hand_in, 0.1)
        getattr(self, name)() if hasattr(self, name) else day.do(getattr(day, name))
        self.check(may_change_results=name in ("correct", "undo", "reinstate"))

    def teardown(self):
        if not hasattr(self, "day") or sys.exception():
            return
        day = self.day
        for _step in range(60):
            if (goes_on := day.do(day.play_on)) is REFUSED:
                with self.db.reading() as tx:
                    # Too few are left for the format, which the draw explains and the organizer then changes.
                    assert due(tx, day.competition(tx)).step == "draw", "the event cannot be finished"
            if goes_on is not True:
                break
        else:
            raise AssertionError("the event does not end")
        self.check()
        type(self).days += 1

    # Acts that are more than one step

    def disqualify(self):
        self.day.do(self.day.withdraw, True)

    def reinstate(self):
        self.day.do(self.day.reinstate, None, self.day.lot.choice([None, "keep", "void"]))

    def enter_late(self):
        self.day.do(self.day.change_draw, DrawChange(admit=[self.day.do(self.day.enter)]))

    def swap(self):
        day = self.day
        change = day.look(day.some_swap)
        preview = day.look(lambda tx: editing.preview(tx, day.id, change).view())
        assert day.do(day.change_draw, change) == preview
        return REFUSED if preview is REFUSED else change

    def correct(self):
        day = self.day
        if (correction := day.look(day.some_correction)) is REFUSED:
            return
        before, ids = self.stored(), IDS.getstate()
        try:
            preview = self.unstored(lambda tx: day.correct(tx, *correction, "void"))
        except (Impossible, NotNow):
            preview = REFUSED
        assert self.stored() == before, "a preview stored something"
        IDS.setstate(ids)
        downstream = day.lot.choice([None, "keep", "void"])
        done = day.do(day.correct, *correction, downstream)
        if downstream == "void" or preview is REFUSED or not preview.started:
            assert done == preview
        elif done is not REFUSED:
            assert downstream == "keep"
            after = self.stored()
            assert all(after[one.id][:2] == before[one.id][:2] for one in preview.started), "it was not kept"

    def withdraw_and_reinstate(self):
        day, before = self.day, self.by_place()
        if day.look(day.replays_the_past):
            return  # A walkover stands once a later round has been drawn.
        if (entry := day.do(day.withdraw, day.lot.random() < 0.3)) is not REFUSED:
            self.check()
            assert day.do(day.reinstate, entry) is not REFUSED, day.refusal
            assert self.by_place() == before

    def walkover_and_undo(self):
        day, before = self.day, self.by_place()
        if (match := day.do(day.walkover)) is not REFUSED:
            is_last_stage = day.look(lambda tx: not stages.stage_after(tx.find(Match, match).stage))
            if day.do(day.undo, match) is not REFUSED and is_last_stage:
                assert self.by_place() == before

    def swap_twice(self):
        before = self.by_place(rubbers=False)
        if (change := self.swap()) is not REFUSED:
            assert self.day.do(self.day.change_draw, change) is not REFUSED
            assert self.by_place(rubbers=False) == before

    # What is checked

    def unstored(self, command):
        with self.db.previewing() as tx:
            return command(tx)

    def facts(self, matches):
        return {
            one.id: (one.entry_ids, one.result, one.status, one.absent, one.rubbers_won, one.has_started)
            for one in matches
        }

    def stored(self):
        with self.db.reading() as tx:
            return self.facts(self.day.matches(tx))

    def by_place(self, rubbers=True):
        """Without ids, since a match whose sides change may be made anew."""
        with self.db.reading() as tx:
            matches = self.day.matches(tx, Match.status != "void")
            facts = self.facts(matches)
            return {
                (one.stage_id, one.key): facts[one.id][:5]
                for one in matches
                if one.status != "unneeded" and (rubbers or not one.parent_id)
            }

    def check(self, may_change_results=False):
        day = self.day
        if self.checked == day.commits:
            return  # A refusal is rolled back, so this state has been checked.
        self.checked = day.commits
        with self.db.previewing() as tx:
            competition, matches = day.competition(tx), day.matches(tx)
            self.check_played_results(matches, may_change_results)
            self.check_people(tx, matches)
            self.check_agreement(tx, competition, matches)
            self.check_alerts(tx, competition, matches)
            stored = self.facts(matches)
            lifecycle.settle(tx, competition, day.by)
            assert self.facts(day.matches(tx)) == stored, "settling afresh gives another state"

    def check_played_results(self, matches, may_change):
        finished = {one.id: one for one in matches if one.status == "finished" and one.recorded}
        played = {id: (one.entry_ids, one.result.places, one.recorded) for id, one in finished.items()}
        assert may_change or self.played.items() <= played.items(), "a played result changed"
        self.played = played

    def check_people(self, tx, matches):
        at_tables = []
        for match in matches:
            present = [side for side in match.sides if side.number not in match.absent_sides]
            if match.status in ("ready", "playing") and not match.is_tie:
                assert not any(side.entry.left_at for side in present), "an entry that left is to play"
            if match.status == "ready" and match.parent_id and not match.has_started:
                assert all(set(players_of(tx, side)) <= set(side.entry.players) for side in present)
            if match.is_called:
                at_tables += [match.table_id, *(one.id for side in present for one in players_of(tx, side))]
        assert len(at_tables) == len(set(at_tables)), "a table or a player is wanted twice"

    def check_agreement(self, tx, competition, matches):
        drawn = stages.read_all(tx, competition)
        for stage, onward in pairwise(drawn):
            groups = stage_standings(tx, stage.stage).groups
            shown = {row.entry for group in groups for row in group.rows[: group.above_line] if row.goes_on}
            assert shown == {entrant.id for entrant in onward.entrants if entrant.origin}
        own = {(one.stage_id, one.key): one for one in matches if one.status != "void"}
        for match in own.values():
            if match.status in ("ready", "waiting") and not match.has_started and not match.parent_id:
                self.check_seats(tx, match, own)
        if due(tx, competition).step != "complete":
            return
        rows = overall(tx, competition)
        podium, entries = on_podium(rows), {entry.id: entry for entry in self.day.entries(tx)}
        assert not any(entries[row.entry].left_at for row in podium), "an entry that left has a prize"
        barred = [row.status == "disqualified" for row in rows]
        assert barred == sorted(barred)
        [progress] = progress_of(tx, competition.event)
        assert [row.entry for row in progress.podium] == [row.entry for row in podium]
        row = self.day.lot.choice(rows)
        assert status_of(tx, entries[row.entry], "").final_place == row.rank
        if podium:
            leaves = certificates(tx, competition, PrintOptions(places=3)).parts
            substituted = sum(len(substitutions_of(tx, row.entry)) for row in podium)
            assert 0 <= len(leaves) - sum(len(row.players) for row in podium) <= substituted

    def check_seats(self, tx, match, own):
        """Whoever a card shows as the winner is who sits in the next match, unless a match was kept."""
        if any(one.result_version > 1 or one.has_started > bool(one.seq) for one in own.values()):
            return
        for slot, entry in zip(match.fixture.slots, match.entry_ids, strict=True):
            if (
                isinstance(slot, Place)
                and slot.place == 1
                and (feeder := own[match.stage_id, slot.fixture]).result
            ):
                first = [side.entry for side in cards(tx, [feeder])[0].sides if side.won and side.place == 1]
                assert entry in first if first else entry is None

    def check_alerts(self, tx, competition, matches):
        can_play = any(one.status in ON_TABLE and not one.is_tie for one in matches)
        if stages.drawn_stages(competition) and not can_play and due(tx, competition).step != "complete":
            event = competition.event
            assert alerts(tx, event, [], [], progress_of(tx, event)), "it waits, and no alert says for what"


def test_whatever_changes_during_a_day_the_results_stay_right(database, monkeypatch, request):
    monkeypatch.setattr(secrets, "token_bytes", IDS.randbytes)
    monkeypatch.setattr(secrets, "randbits", IDS.getrandbits)
    days = int(os.environ.get("TOURNEY_DAYS", 12))
    application()
    with Database(database, Clock()) as WholeDay.db:
        WholeDay.days = 0
        request.addfinalizer(lambda: print(f"\n{WholeDay.days} days were played to their end."))
        run_state_machine_as_test(
            seed(os.environ.get("TOURNEY_SEED", 1))(lambda: WholeDay()),
            settings=settings(
                max_examples=days,
                stateful_step_count=14,
                deadline=None,
                database=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            ),
        )
    assert WholeDay.days >= days
