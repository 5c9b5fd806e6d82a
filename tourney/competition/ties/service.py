"""A team tie as it is shown, and handing in its line-ups."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete

from engine.formats import Tie
from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.competition import lifecycle
from tourney.competition.matches.queries import lock_with_competition, players_of, rubbers_of
from tourney.competition.matches.tables import Match
from tourney.competition.matches.titles import title_of
from tourney.competition.matches.views import match_view, match_views
from tourney.competition.ties.line_ups import line_ups
from tourney.competition.ties.schemas import NewLineUp, SquadView, TieView
from tourney.competition.ties.tables import LineUp
from tourney.entries.names import distinct_names
from tourney.entries.tables import Entry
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
    setup, played = _setup_of(tie), rubbers_of(tx, tie)
    handed_in = line_ups(tx, tie, played)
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
    played = rubbers_of(tx, tie, lock=True)
    _check_open(tie, entry, played, by)
    setup.check_line_up(new.rubbers, _squad(tx, entry, played))
    for rubber, named in zip(played, new.rubbers, strict=False):
        was = rubber.sides[tie.entry_ids.index(entry.id)].player_ids
        if rubber.has_started and named != was:
            message = _("Rubber %(number)s has started, so its players stay.", number=rubber.number)
            raise NotNow(message, "rubbers")
    tx.execute(delete(LineUp).where(LineUp.match_id == tie.id, LineUp.entry_id == entry.id))
    tx.insert(LineUp(event_id=tie.event_id, match_id=tie.id, entry_id=entry.id, rubbers=new.rubbers))
    note(tx, tie.event_id, by, Action.handed_in_line_up, name=entry.name, match=title_of(tie))
    lifecycle.settle(tx, tie.competition, by, match=tie)
    return tie


def takes_line_ups(tie: Match, played: Sequence[Match]) -> bool:
    """A tie that was decided only by rubbers given away can still be put right."""
    if tie.status == "finished":
        return tie.has_started and not tie.recorded and not any(rubber.has_started for rubber in played)
    return tie.status in ("ready", "playing")


def _check_open(tie: Match, entry: Entry, played: Sequence[Match], by: Actor) -> None:
    if entry.id not in tie.entry_ids:
        raise Impossible(_("%(name)s does not play in this tie.", name=entry.name))
    if tie.status == "waiting":
        raise NotNow(_("This tie is still waiting for its squads. Hand the line-up in when both are known."))
    if played and by.holds:
        raise NotNow(_("Both line-ups are in, so only the organizer can change yours."))
    if not takes_line_ups(tie, played):
        raise NotNow(_("This tie is over, so its line-ups cannot change."))


def _squad(tx: Tx, entry: Entry, played: Sequence[Match]) -> dict[str, str]:
    """With anyone who has been substituted since playing a rubber of this tie."""
    sides = (side for rubber in played if rubber.has_started for side in rubber.sides)
    former = [player for side in sides if side.entry_id == entry.id for player in players_of(tx, side)]
    return distinct_names([*entry.players, *former])
