"""A match as its pad shows it."""

from datetime import datetime

from msgspec.structs import replace
from sqlalchemy import select

from engine.match import Clock, Words, describe, length_in_words, mismatch_in_words, what_next
from engine.words import _, listed
from tourney.competition.log.tables import LogRow
from tourney.competition.log.views import public
from tourney.competition.matches.queries import WITH_ENTRIES, find_with_entries, round_bell
from tourney.competition.matches.tables import ON_TABLE, Match
from tourney.competition.matches.titles import status_in_words, title_of
from tourney.floor.calls import grace_ends
from tourney.floor.round_clock import RoundClock, round_clock
from tourney.floor.settings import settings_of
from tourney.pad.actions import actions_of, faults_of
from tourney.pad.proposals import standing_proposal
from tourney.pad.scene import PadScene
from tourney.pad.schemas import PadClock, PadMan, PadQueen, PadScreen, PadSeat, PadSide, PadView, Phase
from tourney.storage.transaction import Tx
from tourney.text.languages import dotted
from tourney.web.actor import Actor
from tourney.web.templates import epoch_ms


def table_pad(tx: Tx, table_id: str, device: str | None) -> PadScreen:
    here = select(Match).where(Match.table_id == table_id).options(*WITH_ENTRIES).limit(1)
    present = tx.scalar(here.where(Match.status.in_(ON_TABLE)).order_by(Match.called_at, Match.id))
    played = here.where(Match.status == "finished", Match.finished_at.is_not(None))
    last = None if present and present.seq else tx.scalar(played.order_by(Match.finished_at.desc(), Match.id))
    shown = present or last
    previous = _outcome(PadScene(tx, last)) if present and last else ""
    return PadScreen(_view(tx, PadScene(tx, shown), device) if shown else None, previous)


def match_pad(tx: Tx, match_id: str, device: str | None, by: Actor) -> PadScreen:
    match = find_with_entries(tx, match_id)
    player = by.holds if by.holds in match.entry_ids else None
    return PadScreen(_view(tx, PadScene(tx, match, player), device), "")


def _view(tx: Tx, scene: PadScene, device: str | None) -> PadView:
    match = scene.match
    state, position, rules = scene.state, scene.position, scene.rules
    board, stroke = state.board_clock, state.stroke_clock
    phase, title = _phase(scene), title_of(match)
    floor = settings_of(tx, match.event_id)
    proposal = standing_proposal(tx, match) if scene.player and phase == "over" else None
    waits = proposal is not None and proposal.row.entry_id == scene.player
    grace = grace_ends(match, floor.grace_minutes)
    return PadView(
        id=match.id,
        seq=match.seq,
        entries=match.entry_ids,
        title=_("Table %(table)s · %(match)s", table=match.table.number, match=title)
        if match.table
        else title,
        subtitle=dotted(match.competition.name, length_in_words(scene.terms)),
        phase=phase,
        held=match.device not in (None, device) and match.status in ON_TABLE and not scene.player,
        next=_("Waiting for an opponent to confirm") if waits else _next(scene, phase),
        told=_told(tx, scene),
        allowed=scene.allowed,
        sides=[_side(scene, side) for side in range(position.sides)],
        seats=[
            PadSeat(name=name, side=position.side_of(seat), plays=position.plays(seat))
            for seat, name in enumerate(scene.names.seats)
        ],
        men=[
            PadMan(
                colour=colour,
                left=position.left[index],
                one=_("One %(colour)s", colour=colour.name.lower()),
                owner=scene.names.sides[index] if scene.colours_swap else None,
            )
            for index, colour in enumerate(scene.colours)
        ],
        men_each=rules.men_each,
        owned=rules.owned,
        turn=position.seat,
        shape=rules.shape,
        clockwise=rules.clockwise,
        moved=len(state.card) - 1 + state.changed_in_decider if rules.rule("change-sides") else 0,
        queen=_queen(scene),
        unbroken=not position.broken,
        faults=faults_of(scene),
        clock=_main_clock(scene),
        board_clock=_last_stroke(_clock(_("Board"), board), "board_time_up") if board else None,
        stroke_clock=replace(_clock(_("Stroke"), stroke), action="timeout") if stroke else None,
        round_clock=_round_clock(scene, round_clock(floor), floor.round_minutes or 0, round_bell(tx, match)),
        paused=state.paused,
        grace_ends=epoch_ms(grace) if grace else None,
        actions=actions_of(scene),
        main=[] if waits else _main(scene, phase),
        offer=_offer(scene),
        depths=_depths(scene),
        card=_card(scene),
        warnings=[mismatch_in_words(warning) for warning in state.warnings],
    )


def _phase(scene: PadScene) -> Phase:
    state, status = scene.state, scene.match.status
    if status == "finished":
        return "finished"
    if status not in ON_TABLE or scene.match.is_tie:
        return "idle"
    if state.status == "ready":
        return "start" if state.toss else "toss"
    if state.status == "over":
        return "over"
    return "tie" if state.sudden_death or state.undecided else "play"


def _outcome(scene: PadScene) -> str:
    match = scene.match
    result = match.result or scene.state.result
    first = [
        name
        for side, name in enumerate(scene.names.sides)
        if result and result.places[side] == 1 and side not in result.absent
    ]
    if len(first) == 1:
        return _("%(match)s is won by %(side)s.", match=title_of(match), side=first[0])
    if first:
        return _("%(match)s is shared by %(sides)s.", match=title_of(match), sides=listed(first))
    return _("%(match)s has no winner.", match=title_of(match))


def _next(scene: PadScene, phase: Phase) -> str:
    if phase == "finished":
        return _outcome(scene)
    if phase == "idle":
        if scene.match.is_tie:
            return _("A team tie is played as its rubbers. Open the pad of one of them.")
        return _(
            "This match cannot be played now. Its status is: %(status)s.", status=status_in_words(scene.match)
        )
    if _awaits_counts(scene):
        return _("Type the %(men)s that each side has left.", men=_(scene.rules.men))
    return what_next(scene.state, scene.names)


def _told(tx: Tx, scene: PadScene) -> Words | None:
    def row(seq: int) -> tuple[Words, int | None]:
        query = select(LogRow.entry, LogRow.ruling).where(
            LogRow.match_id == scene.match.id, LogRow.seq == seq
        )
        entry, ruling = tx.execute(query).one()
        return describe(public(entry) if scene.player else entry, ruling, scene.names), ruling.undone

    if not scene.match.seq:
        return None
    words, undone = row(scene.match.seq)
    return words if undone is None else replace(words, headline=_("Undone."), detail=row(undone)[0].headline)


def _side(scene: PadScene, side: int) -> PadSide:
    state, position, rules = scene.state, scene.position, scene.rules
    result = scene.match.result or state.result
    counted = result or state.provisional
    left = (counted.left if counted and counted.left else position.left)[side]
    games = result.games if result else state.games
    on_board = rules.owned and not (counted and not counted.left)
    notes = []
    if not scene.conditions.has_games:
        figure = str(left) if on_board else ""
    elif counted:
        figure = " · ".join(str(game[side]) for game in games)
    else:
        ended = [str(game.score[side]) for game in state.card[:-1]]
        now = state.card[-1].score if scene.conditions.adds_boards else scene.conditions.tally(position)
        figure = " · ".join([*ended, str(now[side])])
        if position.owed[side]:
            notes.append(_("owes %(count)s", count=position.owed[side]))
    is_out = side in (result.absent if result else state.absent)
    if is_out:
        notes.append(_("Out"))
    return PadSide(
        name=scene.names.sides[side],
        colour=None if counted and scene.colours_swap else scene.colour_of(side),
        left=left if on_board and not is_out else None,
        figure="" if is_out and not games else figure,
        note=" · ".join(notes),
        place=result.places[side] if result else None,
    )


def _queen(scene: PadScene) -> PadQueen:
    position = scene.position
    if position.covered_by is not None:
        return PadQueen("covered", _("Queen covered"), scene.names.sides[position.covered_by])
    if position.queen == "pending":
        return PadQueen("pending", _("Queen is down"), _("Needs her cover"))
    return PadQueen("board", _("Queen in play"), "")


def _clock(label: str, clock: Clock) -> PadClock:
    return PadClock(
        label=label,
        limit=None if clock.limit is None else round(clock.limit * 1000),
        elapsed=round(clock.elapsed * 1000),
        since=epoch_ms(clock.since) if clock.since else None,
    )


def _last_stroke(clock: PadClock, action: str) -> PadClock:
    prompt = _("Time is up. Enter the stroke in progress, if any, then call time.")
    return replace(clock, prompt=prompt, action=action, last_stroke=True)


def _main_clock(scene: PadScene) -> PadClock:
    clock = _clock(_("Clock"), scene.state.clock)
    if not scene.conditions.has_games:
        return _last_stroke(clock, "time_up")
    if scene.state.card and scene.state.card[-1].time_called:
        return clock
    return replace(clock, prompt=_("Time is up for this game."), action="time_up")


def _round_clock(
    scene: PadScene, shared: RoundClock | None, minutes: int, bell: datetime | None
) -> PadClock | None:
    if shared is None or not shared.started or (shared.ends_at and not bell):
        return None
    limit = minutes * 60_000
    since, elapsed = (shared.ends_at - limit, 0) if shared.ends_at else (None, limit - (shared.left or 0))
    clock = PadClock(label=_("Round"), limit=limit, elapsed=elapsed, since=since)
    if not scene.conditions.adds_boards:
        return _last_stroke(clock, "board_time_up" if scene.conditions.has_games else "time_up")
    # The round's bell ends a game as the game's own clock would.
    calls = _main_clock(scene).action
    return replace(clock, prompt=_("Time is up for this round.") if calls else "", action=calls)


def _awaits_counts(scene: PadScene) -> bool:
    """Time was called on a board whose strokes were never entered, so its level counts mean nothing."""
    so_far = scene.state.result or scene.state.provisional
    on_time = so_far and so_far.ending == "time" and so_far.left == scene.position.left
    return bool(on_time and scene.state.began is None and not scene.state.undecided)


def _main(scene: PadScene, phase: Phase) -> list[str]:
    if phase in ("tie", "over") and _awaits_counts(scene):
        return ["result"]
    if phase == "tie":
        return ["missed", "scored"] if scene.state.sudden_death else ["decision"]
    if phase == "over":
        return ["protest_ruling"] if scene.state.protests else ["confirm"]
    return []


def _offer(scene: PadScene) -> str | None:
    last = next(reversed(scene.state.boards), None)
    if "claim" in scene.allowed and last and last.strokes and not last.extra:
        return "claim"
    return "waive" if "waive" in scene.allowed and scene.position.placed else None


def _depths(scene: PadScene) -> dict[str, str]:
    if scene.player:
        return {"boards": _("Each board")}
    if not scene.conditions.has_games:
        return {"strokes": _("Every stroke"), "score": _("Clock only")}
    boards = {"boards": _("Each board")} if scene.rules.owned else {}
    return {"strokes": _("Every stroke"), **boards, "score": _("Final score")}


def _card(scene: PadScene) -> list[list[str]]:
    names = scene.names
    rows = [
        [
            f"{game_number}.{number}",
            names.seats[board.breaker],
            "" if board.queen is None else names.sides[board.queen],
            *(
                f"{total} (+{won})" if won else str(total)
                for total, won in zip(board.totals, board.points, strict=True)
            ),
        ]
        for game_number, game in enumerate(scene.state.card, 1)
        for number, board in enumerate(game.boards, 1)
    ]
    return [[_("Board"), _("Break"), _("Queen"), *names.sides], *rows] if rows else []
