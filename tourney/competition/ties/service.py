"""Handing in line-ups, and following a rubber's result into its tie."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace
from sqlalchemy import delete, select

from engine.formats import Seed, Tie
from engine.match import Result, conditions_of, walkover_result
from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition.draws import progress
from tourney.competition.lifecycle import lock_with_competition, store_result
from tourney.competition.matches import seating
from tourney.competition.matches.queries import players_of
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import terms_of
from tourney.competition.matches.titles import title_of
from tourney.competition.matches.views import match_view, match_views
from tourney.competition.ties import rubbers
from tourney.competition.ties.schemas import NewLineUp, SquadView, TieView
from tourney.competition.ties.tables import LineUp
from tourney.entries.names import distinct_names
from tourney.entries.tables import Entry, Member
from tourney.events.stages import tie_of
from tourney.storage.transaction import Tx
from tourney.text.refusals import NotFound
from tourney.web.actor import Actor


def _setup_of(tie: Match) -> Tie:
    setup = tie_of(tie.stage)
    if setup is None or not tie.is_tie:
        raise NotFound(_("This match is not a team tie."))
    return setup


def tie_view(tx: Tx, tie: Match, may_see: Collection[str | None] = ()) -> TieView:
    """`may_see` names the entries whose line-ups the reader may see before both are in."""
    setup, played = _setup_of(tie), rubbers.rubbers_of(tx, tie)
    handed_in = _line_ups(tx, tie, played)
    squads = []
    for side in tie.sides:
        if entry := side.entry:
            own = handed_in.get(entry.id)
            line_up = own if played or entry.id in may_see else None
            squads.append(
                SquadView(entry.id, entry.name, _squad(tx, entry, played), own is not None, line_up)
            )
    is_level = bool(played) and tie.result is None and all(rubber.result for rubber in played)
    won = tie.rubbers_won if played else None
    return TieView(match_view(tie), setup, squads, won, match_views(played), is_level)


def hand_in(tx: Tx, match_id: str, entry_id: str, new: NewLineUp, by: Actor) -> Match:
    """The second line-up makes the rubbers. After that only an organizer changes those not yet started."""
    tie = lock_with_competition(tx, match_id)
    setup, entry = _setup_of(tie), tx.find(Entry, entry_id)
    played = [tx.lock(Match, rubber.id) for rubber in rubbers.rubbers_of(tx, tie)]
    _check_open(tie, entry, played, by)
    setup.check_line_up(new.rubbers, _squad(tx, entry, played))
    for rubber, named in zip(played, new.rubbers, strict=False):
        was = rubber.sides[tie.entry_ids.index(entry.id)].player_ids
        if rubbers.has_started(rubber) and named != was:
            message = _("Rubber %(number)s has started, so its players stay.", number=rubber.number)
            raise NotNow(message, "rubbers")
    tx.execute(delete(LineUp).where(LineUp.match_id == tie.id, LineUp.entry_id == entry.id))
    tx.insert(LineUp(event_id=tie.event_id, match_id=tie.id, entry_id=entry.id, rubbers=new.rubbers))
    handed_in = _line_ups(tx, tie, played)
    note(
        tx,
        tie.event_id,
        by,
        Action.handed_in_line_up,
        name=entry.name,
        match=title_of(tie),
    )
    if len(handed_in) == 2:
        _field(tx, tie, played, [handed_in[id] for id in tie.entry_ids if id])
        _follow(tx, tie, by)
    return tie


def takes_line_ups(tie: Match, played: Sequence[Match]) -> bool:
    """A tie that was decided only by rubbers given away can still be put right."""
    if tie.status == "finished":
        return bool(played) and not any(map(rubbers.has_started, played)) and not tie.seq
    return tie.status in ("ready", "playing")


def after_rubber(tx: Tx, match: Match, by: Actor) -> None:
    """A rubber got a result, or had it taken back. The caller holds the competition's lock."""
    if match.parent_id is not None:
        _follow(tx, tx.lock(Match, match.parent_id), by)


def follow_merge(tx: Tx, kept: str, dropped: str) -> None:
    entries = select(Member.entry_id).where(Member.player_id.in_((kept, dropped)))
    for line_up in tx.scalars(select(LineUp).where(LineUp.entry_id.in_(entries))):
        line_up.rubbers = [[kept if id == dropped else id for id in named] for named in line_up.rubbers]


def _follow(tx: Tx, tie: Match, by: Actor) -> None:
    before, result = tie.result, rubbers.take_stock(tx, tie)
    if result == before:
        return
    if result is None:
        seating.clear_result(tx, tie)
    else:
        store_result(tx, tie, result, by)
    if before is None:
        progress.advance(tx, tie)
    elif result is None or result.places != before.places:
        progress.reopen(tx, tie, by)


def _check_open(tie: Match, entry: Entry, played: Sequence[Match], by: Actor) -> None:
    if entry.id not in tie.entry_ids:
        raise Impossible(_("%(name)s does not play in this tie.", name=entry.name))
    if tie.status == "waiting":
        raise NotNow(_("This tie is still waiting for its squads. Hand the line-up in when both are known."))
    if played and by.holds:
        raise NotNow(_("Both line-ups are in, so only the organizer can change yours."))
    if not takes_line_ups(tie, played):
        raise NotNow(_("This tie is over, so its line-ups cannot change."))


def _line_ups(tx: Tx, tie: Match, played: Sequence[Match]) -> dict[str, list[list[str]]]:
    """By entry. Until the rubbers are made, one that names a player since substituted is due again."""
    squads = {side.entry.id: {player.id for player in side.entry.players} for side in tie.sides if side.entry}
    query = select(LineUp).where(LineUp.match_id == tie.id, LineUp.entry_id.in_(squads))
    return {
        one.entry_id: one.rubbers
        for one in tx.scalars(query)
        if played or all(squads[one.entry_id].issuperset(named) for named in one.rubbers)
    }


def _squad(tx: Tx, entry: Entry, played: Sequence[Match]) -> dict[str, str]:
    """With anyone who has been substituted since playing a rubber of this tie."""
    sides = (side for rubber in played if rubbers.has_started(rubber) for side in rubber.sides)
    former = [player for side in sides if side.entry_id == entry.id for player in players_of(tx, side)]
    return distinct_names([*entry.players, *former])


def _field(tx: Tx, tie: Match, played: Sequence[Match], line_ups: Sequence[Sequence[Sequence[str]]]) -> None:
    slots = tuple(Seed(entry) for entry in tie.entry_ids if entry)
    for number, players in enumerate(zip(*line_ups, strict=True), 1):
        if played:
            rubber = played[number - 1]
        else:
            rubber = seating.create_rubber(
                tx, tie, number, replace(tie.fixture, slots=slots, breaker=None), players
            )
            tx.flush()
        if not rubbers.has_started(rubber):
            rubbers.field(tx, rubber, players, _given_away(tie, players))


def _given_away(tie: Match, players: Sequence[Sequence[str]]) -> Result | None:
    absent = tuple(side for side, named in enumerate(players) if not named)
    return walkover_result(conditions_of(terms_of(tie)), absent, "walkover") if absent else None
