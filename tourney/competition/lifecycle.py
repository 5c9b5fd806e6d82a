"""The one writer of a match's status, result, sides and table.

A change records its fact and calls `settle`, which derives the rest. The caller holds the competition's lock,
except for a stroke, which needs only its match's.
"""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace
from sqlalchemy import Text, bindparam, cast, delete, insert, select

from engine.formats import Downstream, Fixture, Seating, Seed, resolve
from engine.match import Result, State
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.draws import following, stages
from tourney.competition.draws.following import StageChange
from tourney.competition.draws.schemas import CorrectionEffectView
from tourney.competition.draws.stages import Drawn
from tourney.competition.draws.tables import Feed
from tourney.competition.matches.queries import clashing_calls, rubbers_of
from tourney.competition.matches.tables import ON_TABLE, OPEN, Match, ResultVersion, Side, Status, status_of
from tourney.competition.matches.terms import terms_of
from tourney.competition.outcomes import Outcome, matches_beyond_the_draw, outcomes
from tourney.competition.ties.line_ups import players_by_rubber
from tourney.entries.tables import Member
from tourney.events.tables import Competition, Stage, Table, is_online
from tourney.storage.bulk import insert_rows
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx, batches, entry_topic, event_topic, match_topic, play_topic
from tourney.web.actor import Actor

TRANSITIONS: Mapping[Status, set[Status]] = {
    "waiting": {"ready", "finished", "bye", "unneeded", "void"},
    "ready": {"playing", "over", "finished", "waiting", "bye", "unneeded", "void"},
    "playing": {"over", "finished", "ready", "void"},
    "over": {"finished", "playing", "ready", "void"},
    "finished": {"over", "playing", "ready", "waiting", "bye", "unneeded", "void"},
    "bye": {"waiting", "ready", "finished"},
    "unneeded": {"waiting", "ready", "finished", "void"},
    "void": set(),
}
_MEMBERS = (
    select(Member.entry_id, Member.player_id)
    .where(Member.entry_id.in_(bindparam("entries")))
    .order_by(Member.number)
)


def settle(
    tx: Tx,
    competition: Competition,
    by: Actor,
    *,
    match: Match | None = None,
    was: Sequence[Drawn] | None = None,
    downstream: Downstream | None = None,
    qualifiers: Downstream | None = None,
) -> CorrectionEffectView:
    """Make every match agree with the facts. For a preview, roll the transaction back.

    Name the `match` if the fact is its own, so that play moving on costs the same in any size of draw. Give
    the stages as they were (`was`) if the fact changes how they read. If a match that has started would get
    other sides, it is refused unless `downstream` says what to do. `qualifiers` says it for later stages.
    """
    effect = CorrectionEffectView([], [], [])
    own = tx.find(Match, match.parent_id or match.id) if match else None
    if own and was is None and own.result is None and stages.stage_after(own.stage) is None:
        had_started = own.has_started
        _follow_own_facts(tx, own)
        if own.has_started or not had_started:
            _seat_onwards(tx, own)
            if own.is_tie:
                _free_clashing_tables(tx, own.event_id)
            return effect

    has_changed = True
    while has_changed:
        reached = matches_beyond_the_draw(tx, competition, own)
        was = was or (stages.read_all(tx, competition) if reached else None)
        for one in reached:
            _follow_own_facts(tx, one)
        now = stages.read_all(tx, competition)
        was = was or now
        changes = following.stage_changes(was, now, "void", qualifiers or "void")
        found = following.effect_of(changes)
        if found.started and downstream is None:
            raise following.in_the_way(found.started)
        if found.started and downstream == "keep":
            changes = following.stage_changes(was, now, "keep", "keep")
        for started in found.started:
            action = Action.kept_later_match if downstream == "keep" else Action.voided_later_match
            note(tx, competition.event_id, by, action, match=started.name)
        effect = effect if effect.started or effect.reseated or effect.level else found
        stored = [_store_stage(tx, change, by) for change in changes]
        was, has_changed = None, any(stored)
    _free_clashing_tables(tx, competition.event_id)
    return effect


# Facts


def record_log(tx: Tx, match: Match, state: State, by: Actor, *, is_stroke: bool) -> None:
    """The match's log has a new last row."""
    if not match.has_started:
        with tx.no_autoflush:
            match.terms, match.was_online = terms_of(match), is_online(tx, match.stage_id)
            members = tx.execute(_MEMBERS, {"entries": match.entry_ids}).all()
        for side in match.sides:
            if side.player_ids is None and side.entry_id is not None:
                side.player_ids = [player for entry, player in members if entry == side.entry_id]
    match.seq, match.recorded = state.seq, None
    tx.touch(match_topic(match.id), play_topic(match.event_id))
    if state.status == "finished" and state.result:
        match.state = state
        record_result(tx, match, state.result, by)
    elif is_stroke:
        _store(tx, match, Outcome(state.status, None, match.absent, True, state))
        return
    # A result never undoes later play. Only taking one back could, and that is refused.
    settle(tx, match.competition, by, match=match, downstream=None if match.result else "keep")


def record_result(tx: Tx, match: Match, result: Result, by: Actor, reason: str = "") -> None:
    """Earlier versions are kept."""
    match.competition.keeps_its_table = False
    match.recorded, match.result_version = result, match.result_version + 1
    version = ResultVersion(
        number=match.result_version, result=result, author=by.name, reason=reason, at=tx.now
    )
    version.event_id, version.match_id = match.event_id, match.id
    tx.add(version)


def replay(tx: Tx, match: Match) -> None:
    """Its log and its result stay on the record, and a new match is played instead."""
    _void(tx, match)
    if match.parent_id is None:
        _create(tx, match.stage, [Seating(match.fixture, tuple(match.entry_ids), "ready")])


def redraw(tx: Tx, stage: Stage, fixtures: Sequence[Fixture], by: Actor, *, adding: bool = False) -> None:
    """Make these the stage's fixtures, or add them. Those that have started must stay."""
    drawn = stages.read(tx, stage)
    has_new_feeds = bool(_feeds(fixtures)) if adding else _feeds(fixtures) != _feeds(drawn.fixtures)
    fixtures = [*drawn.fixtures, *fixtures] if adding else fixtures
    seatings = resolve(fixtures, drawn.facts)
    gone = [row.id for key, row in drawn.rows.items() if key not in seatings]
    for batch in batches(gone):
        tx.execute(delete(Match).where(Match.id.in_(batch)))
    if has_new_feeds:
        tx.execute(delete(Feed).where(Feed.stage_id == stage.id))
        where = {"event_id": stage.event_id, "stage_id": stage.id}
        if feeds := _feeds(fixtures):
            tx.execute(
                insert(Feed), [{**where, "feeder": feeder, "key": key} for feeder, key in sorted(feeds)]
            )
    if _seat_all(tx, drawn, seatings) or gone:
        settle(tx, stage.competition, by)


def keep_terms(tx: Tx, competition: Competition) -> None:
    """Before a setting changes: a bye or a walkover stays worth what it is."""
    decided = Match.result.is_not(None) | (Match.status == "bye")
    for match in tx.scalars(
        select(Match).where(Match.competition_id == competition.id, decided, Match.terms.is_(None))
    ):
        match.terms = terms_of(match)
        match.revise()


def set_seed(tx: Tx, match_id: str, seed: int) -> None:
    tx.lock(Match, match_id).seed = seed


def follow_merge(tx: Tx, kept: str, duplicate: str) -> None:
    for side in tx.scalars(select(Side).where(cast(Side.player_ids, Text).contains(f'"{duplicate}"'))):
        side.player_ids = [kept if id == duplicate else id for id in side.player_ids or ()]
    for event_id in sorted(set(tx.scalars(select(Member.event_id).filter_by(player_id=kept)))):
        _free_clashing_tables(tx, event_id)


# Tables


def put_on_table(tx: Tx, match: Match, table: Table) -> None:
    called_at = match.called_at or tx.now
    take_off_table(tx, match)
    match.table, match.called_at = table, called_at


def seize_table(tx: Tx, match: Match, table: Table) -> None:
    """It is being played there, whatever was called. So its players cannot be at another table either."""
    for other in tx.lock_all(select(Match).where(Match.table_id == table.id, Match.status.in_(ON_TABLE)), {}):
        take_off_table(tx, other)
    put_on_table(tx, match, table)
    _free_clashing_tables(tx, match.event_id, first=match)


def note_former_table(tx: Tx, match: Match, table: Table) -> None:
    match.former_tables = {**(match.former_tables or {}), table.id: tx.now}


def take_off_table(tx: Tx, match: Match) -> None:
    if match.table:
        note_former_table(tx, match, match.table)
    match.table = match.called_at = None
    _touch(tx, match)


def _free_clashing_tables(tx: Tx, event_id: str, first: Match | None = None) -> None:
    for match in clashing_calls(tx, event_id, first):
        take_off_table(tx, match)


# Deriving


def _follow_own_facts(tx: Tx, match: Match) -> None:
    found = outcomes(tx, match, _make_rubbers(tx, match) if match.is_tie else ())
    if match.has_started:
        found.setdefault(match, Outcome("ready"))
    for one, outcome in found.items():
        _store(tx, one, outcome)


def _make_rubbers(tx: Tx, tie: Match) -> list[Match]:
    """A tie has rubbers once both line-ups are in. Those that have not started follow the line-ups."""
    rubbers = {rubber.number: rubber for rubber in rubbers_of(tx, tie, lock=True)}
    for number, players in enumerate(players_by_rubber(tx, tie, list(rubbers.values())), 1):
        if number not in rubbers:
            slots = tuple(Seed(entry) for entry in tie.entry_ids if entry)
            seating = Seating(replace(tie.fixture, slots=slots, breaker=None), tuple(tie.entry_ids), "ready")
            ids = _create(
                tx, tie.stage, [seating], parent_id=tie.id, key=f"{tie.key}/{number}", number=number
            )
            rubbers[number] = tx.find(Match, *ids)
        rubber = rubbers[number]
        if not rubber.has_started and [side.player_ids for side in rubber.sides] != players:
            take_off_table(tx, rubber)
            for side, named in zip(rubber.sides, players, strict=True):
                side.player_ids = named
    return [rubbers[number] for number in sorted(rubbers)]


def _seat_onwards(tx: Tx, match: Match) -> None:
    decided = deque([match] if match.result else [])
    while decided:
        for later, seating in following.next_seats(tx, decided.popleft()):
            _seat(tx, later, seating)
            if later.is_tie:
                _follow_own_facts(tx, later)
            if later.result or not seating.is_match:
                decided.append(later)


def _store_stage(tx: Tx, change: StageChange, by: Actor) -> bool:
    """Answers whether anything changed."""
    drawn, records = change.drawn, change.impact.facts.records
    if drawn.draw and change.entrants != drawn.entrants:
        drawn.draw.entrants = change.entrants
    # A forfeit that led to a kept match becomes a recorded result, since its cause is gone.
    kept = {
        key: one.result for key, one in records.items() if one.result and one != drawn.facts.records.get(key)
    }
    for key, result in kept.items():
        match = tx.lock(Match, drawn.rows[key].id)
        record_result(tx, match, result, by)
        _follow_own_facts(tx, match)
    return _seat_all(tx, drawn, change.impact.seatings) or bool(kept) or change.entrants != drawn.entrants


def _seat_all(tx: Tx, drawn: Drawn, seatings: Mapping[str, Seating]) -> bool:
    """Writes only the matches that differ. Answers whether any that was there before did."""
    new, has_changed = [], False
    for key, seating in seatings.items():
        row = drawn.rows.get(key)
        if row is None:
            new.append(seating)
        elif seating.has_started:
            if row.fixture != seating.fixture:
                match = tx.lock(Match, row.id)
                match.fixture = seating.fixture
                _touch(tx, match)
        elif row.fixture != seating.fixture or row.has_started or row.is_reseated_by(seating):
            match, has_changed = tx.lock(Match, row.id), True
            # A log, even one that was all undone, is about the sides that it was written for.
            has_log = any(one.seq for one in (match, *rubbers_of(tx, match)))
            if row.has_started or (has_log and row.entries != seating.entries):
                _void(tx, match)
                new.append(seating)
            else:
                _seat(tx, match, seating)
    _create(tx, drawn.stage, new)
    return has_changed


# Writing


def _store(tx: Tx, match: Match, outcome: Outcome) -> None:
    status, state = outcome.status, outcome.state
    if status != match.status and status not in TRANSITIONS[match.status]:
        raise AssertionError(f"A match cannot go from {match.status} to {status}")
    if any(getattr(match, name) != value for name, value in outcome._asdict().items() if name != "state"):
        _touch(tx, match)
    if not outcome.has_started:
        if status != "ready" and match.table_id:
            take_off_table(tx, match)
        if status in OPEN:
            match.terms = None
        if match.has_started and match.parent_id is None:
            for side in match.sides:
                side.player_ids = None
    if match.table_id and status in ON_TABLE and match.status not in ON_TABLE:
        match.called_at = tx.now  # It queues behind whatever has been called since.
    # A tablet's time is believed, except that nothing has happened in the future.
    at = min(state.at, tx.now) if state and state.at and not outcome.absent else tx.now
    match.started_at = (match.started_at or at) if outcome.has_started and status != "ready" else None
    match.finished_at = (match.finished_at or at) if status in ("over", "finished") else None
    for name, value in outcome._asdict().items():
        setattr(match, name, value)


def _seat(tx: Tx, match: Match, seating: Seating) -> None:
    """For a match that has not started. It keeps its call unless one of its sides is replaced."""
    before, after = ({entry for entry in entries if entry} for entries in (match.entry_ids, seating.entries))
    if before - after and after - before:
        take_off_table(tx, match)
    if match.entry_ids != list(seating.entries):
        match.terms = None
        if match.is_tie:
            tx.execute(delete(Match).where(Match.parent_id == match.id))
    match.fixture, match.round, match.number = seating.fixture, seating.fixture.round, seating.fixture.number
    del match.sides[len(seating.entries) :]
    for number, entry in enumerate(seating.entries):
        if number == len(match.sides):
            match.sides.append(Side(event_id=match.event_id, number=number, entry_id=entry))
        elif (side := match.sides[number]).entry_id != entry:
            side.entry_id = entry
            tx.expire(side, ["entry"])
    _store(tx, match, Outcome(status_of(seating), seating.result, seating.absent))
    _touch(tx, match)


def _create(tx: Tx, stage: Stage, seatings: Sequence[Seating], **columns: object) -> list[str]:
    """Answers with the new matches' ids. A large draw holds up every umpire, so this inserts in bulk."""
    ids = [new_id() for _seating in seatings]
    matches = [
        {
            "id": id,
            "event_id": stage.event_id,
            "competition_id": stage.competition_id,
            "stage_id": stage.id,
            "key": seating.fixture.key,
            "fixture": seating.fixture,
            "round": seating.fixture.round,
            "number": seating.fixture.number,
            "status": status_of(seating),
            "absent": seating.absent,
            "result": seating.result,
            "finished_at": tx.now if seating.result else None,
            **columns,
        }
        for id, seating in zip(ids, seatings, strict=True)
    ]
    sides = [
        {"event_id": stage.event_id, "match_id": id, "number": number, "entry_id": entry}
        for id, seating in zip(ids, seatings, strict=True)
        for number, entry in enumerate(seating.entries)
    ]
    if matches:
        tx.flush()
        insert_rows(tx, Match, matches)
        insert_rows(tx, Side, sides)
        tx.touch(event_topic(stage.event_id))
    return ids


def _void(tx: Tx, match: Match) -> None:
    for one in (*rubbers_of(tx, match, lock=True), match):
        one.status = "void"
        _touch(tx, one)


def _touch(tx: Tx, match: Match) -> None:
    match.revise()
    tx.touch_progress(match.event_id)
    tx.touch(match_topic(match.id), *(entry_topic(id) for id in match.entry_ids if id))


def _feeds(fixtures: Iterable[Fixture]) -> set[tuple[str, str]]:
    return {(feeder, fixture.key) for fixture in fixtures for feeder in fixture.feeders}
