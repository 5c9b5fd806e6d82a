"""The score sheets of a competition or of one match."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import msgspec
from sqlalchemy import select

from engine.match import LogEntry, State, Terms, Verdict, entries, rules_of
from engine.refusals import Impossible
from engine.rules import effects
from engine.words import _, listed
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.cards import MatchCard, SideCard, cards, side_colour
from tourney.competition.matches.printed import note_printed
from tourney.competition.matches.queries import WITH_ENTRIES
from tourney.competition.matches.tables import NOT_MATCHES, Match, ResultVersion
from tourney.competition.matches.terms import terms_of
from tourney.events.colours import chooses_colours, colour
from tourney.events.service import note_printed_address
from tourney.events.stages import rubber_names, stage_terms, tie_of
from tourney.events.tables import Competition, Stage
from tourney.floor.umpires import umpire_names
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.sheets import (
    CARDS_ON_A_PAGE,
    Filled,
    Sheet,
    SheetForm,
    SheetSide,
    SideTally,
    form_of,
    leaves_of,
)
from tourney.printing.options import PrintOptions
from tourney.printing.schedule import Times, chosen_stages, select_chosen, stage_title
from tourney.storage.transaction import Tx, batches
from tourney.text.languages import dotted
from tourney.web.templates import time_at

MOST_SHEETS = 2048
"""The first round of the largest field."""

_IS_A_RUBBER = Match.parent_id.is_not(None) & Match.status.not_in(("void", "unneeded"))

Log = Sequence[tuple[LogEntry, Verdict]]


def score_sheets(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """A sheet for each match, blank or completed. With no match to print, sheets without names."""
    sheets = _sheets(tx, _wanted(tx, competition, options), options)
    if not sheets:
        copies = CARDS_ON_A_PAGE if options.compact else 1
        sheets = _spares(chosen_stages(tx, competition, options), copies)
    if options.compact and not any(sheet.fits_a_card or sheet.form.rubbers for sheet in sheets):
        message = _(
            "Only blank sheets for up to three games of points come four to a page. Print these whole."
        )
        raise Impossible(message, "compact")
    title = _("Score sheets: %(name)s", name=competition.name)
    return Printout.of(tx, competition.event, title, leaves_of(sheets, compact=options.compact))


def match_sheet(tx: Tx, match: Match, options: PrintOptions) -> Printout:
    """One match's score sheet, or a team tie's: one that lists its rubbers, or with line-ups one for each."""
    sheets = _sheets(tx, _played_as(tx, match), options) or _spares([match.stage], 1)
    return Printout.of(tx, match.competition.event, _("Score sheet"), leaves_of(sheets))


def note_sheets(tx: Tx, competition_id: str, options: PrintOptions) -> None:
    event_id = tx.find(Competition, competition_id).event_id
    note_printed_address(tx, event_id, options.address)
    note_printed(tx, event_id, _wanted(tx, tx.lock(Competition, competition_id), options))


def note_match_sheet(tx: Tx, match_id: str, options: PrintOptions) -> None:
    match = tx.find(Match, match_id)
    note_printed_address(tx, match.event_id, options.address)
    tx.lock(Competition, match.competition_id)
    note_printed(tx, match.event_id, _played_as(tx, tx.lock(Match, match_id)))


def _played_as(tx: Tx, match: Match) -> Sequence[str]:
    rubbers = select(Match.id).where(Match.parent_id == match.id, _IS_A_RUBBER).order_by(Match.number)
    return tx.scalars(rubbers).all() or ([] if match.status in NOT_MATCHES else [match.id])


def _wanted(tx: Tx, competition: Competition, options: PrintOptions) -> Sequence[str]:
    """The ids of the matches. A team tie has a sheet of its own until its rubbers have theirs."""
    if options.which == "spare":
        if options.round:
            raise Impossible(_("Sheets without names belong to no round. Leave it out."), "round")
        return []
    is_decided = None if options.which == "all" else options.which == "completed"
    with_rubbers = select(Match.parent_id).where(Match.competition_id == competition.id, _IS_A_RUBBER)
    chosen = select_chosen(tx, competition, options, is_decided).with_only_columns(Match.id)
    wanted = tx.scalars(chosen.where(Match.id.not_in(with_rubbers))).all()
    if len(wanted) > MOST_SHEETS:
        raise Impossible(
            _(
                "That is %(count)s sheets, and one file holds %(most)s. Print a round at a time.",
                count=len(wanted),
                most=MOST_SHEETS,
            ),
            "round",
        )
    return wanted


def _spares(stages: Sequence[Stage], copies: int) -> list[Sheet]:
    forms = dict.fromkeys(map(form_of_stage, stages))
    competition = stages[0].competition
    blanks = [Sheet(form=form, event=competition.event.name, competition=competition.name) for form in forms]
    return [blank for blank in blanks for _copy in range(copies)]


def form_of_stage(stage: Stage) -> SheetForm:
    return _form(stage_terms(stage, stage.competition.team_size), stage.competition)


def _form(terms: Terms, competition: Competition) -> SheetForm:
    rules = rules_of(terms)
    keys = competition.colours if chooses_colours(rules) else rules.colours
    return form_of(terms, [colour(key) for key in keys[: terms.sides]])


def _tie_form(form: SheetForm, stage: Stage) -> SheetForm:
    tie, names = tie_of(stage), rubber_names()
    return replace(form, layout="tie", rubbers=tuple(names[kind] for kind in tie.rubbers)) if tie else form


def _sheets(tx: Tx, ids: Sequence[str], options: PrintOptions) -> list[Sheet]:
    if not ids:
        return []
    query = select(Match).options(*WITH_ENTRIES)
    found = {one.id: one for batch in batches(ids) for one in tx.scalars(query.where(Match.id.in_(batch)))}
    matches = [found[id] for id in ids]
    competition = matches[0].competition
    event = competition.event
    times, umpires = Times(tx, event, matches), umpire_names(tx, event.id)
    played = [match for match in matches if match.result]
    logs, reasons = _logs(tx, played), _reasons(tx, played)
    address = event.address_to_follow(options.address)
    forms: dict[bytes, SheetForm] = {}
    sheets = []
    for match, card in zip(matches, cards(tx, matches), strict=True):
        terms = msgspec.structs.replace(terms_of(match), seed=0, cuts=(), absent=())
        key = msgspec.json.encode(terms)
        if key not in forms:
            forms[key] = _form(terms, competition)
        sheets.append(
            Sheet(
                form=_tie_form(forms[key], match.stage) if match.is_tie else forms[key],
                event=event.name,
                competition=stage_title(match.stage),
                title=card.title,
                table=str(card.table or ""),
                when=times.start(match, dated=True),
                umpire=umpires.get(match.table_id or "", ""),
                url=address + card.url,
                sides=tuple(map(_side, card.sides)),
                filled=_filled(match, card, logs[match.id], reasons[match.id], options.private),
            )
        )
    return sheets


def _side(side: SideCard) -> SheetSide:
    """An entry that is called after its players does not need them again."""
    repeats = all(player in side.name for player in side.players)
    return SheetSide(side.name, "" if repeats else _(", ").join(side.players), side.entry is not None)


def _logs(tx: Tx, matches: Sequence[Match]) -> dict[str, list[tuple[LogEntry, Verdict]]]:
    """The log entries that stand, of the matches whose sheet shows more than their state holds."""
    logs: dict[str, dict[int | None, tuple[LogEntry, Verdict]]] = defaultdict(dict)
    ids = [m.id for m in matches if m.result and (not m.result.games or m.result.ending != "played")]
    query = select(LogRow.match_id, LogRow.seq, LogRow.entry, LogRow.ruling).where(LogRow.match_id.in_(ids))
    for match_id, seq, log_entry, verdict in tx.execute(query.order_by(LogRow.match_id, LogRow.seq)):
        logs[match_id].pop(verdict.undone, None)
        logs[match_id][seq] = (log_entry, verdict)
    return defaultdict(list, {match_id: list(log.values()) for match_id, log in logs.items()})


def _reasons(tx: Tx, matches: Sequence[Match]) -> dict[str, str]:
    """Why each corrected result was last changed."""
    ids = [match.id for match in matches if match.result_version > 1]
    query = select(ResultVersion.match_id, ResultVersion.reason).where(ResultVersion.match_id.in_(ids))
    return defaultdict(str, dict(tx.execute(query.order_by(ResultVersion.number)).all()))


def _filled(match: Match, card: MatchCard, log: Log, correction: str, private: bool) -> Filled | None:
    result, state = match.result, match.state
    if result is None:
        return None
    zone = match.competition.event.timezone

    def at(moment: datetime | None) -> str:
        return time_at(moment, zone) if moment else ""

    games = tuple(game for game in state.card if game.begun) if state else ()
    times = [(at(game.clock.started), at(game.finished)) for game in games]
    remarks = [one.reason for one, _verdict in log if private and isinstance(one, entries.Decision)]
    if correction:
        remarks.append(_("Corrected: %(reason)s", reason=correction) if private else _("Corrected"))
    if result.games and result.ending != "played":
        remarks.insert(0, card.says)
    return Filled(
        tallies=tuple(_tally(side, card, result.left, log) for side in range(len(card.sides))),
        ending="walkover" if "walkover" in result.ending else result.ending,
        games=games,
        scores=result.games,
        times=tuple(times or [(at(state.clock.started if state else None), at(match.finished_at))]),
        toss=_toss(match, card, state),
        queen=state.position.covered_by if state else None,
        winner=_winner(card),
        remarks=dotted(*remarks),
    )


def _winner(card: MatchCard) -> str:
    first = [side.name for side in card.sides if side.place == 1 and not side.absent]
    if len(first) > 1:
        return _("Level: %(sides)s", sides=listed(first))
    return first[0] if first else card.says


def _toss(match: Match, card: MatchCard, state: State | None) -> str:
    if state is None or state.toss is None:
        return ""
    toss = state.toss
    if chosen := side_colour(match, toss.winner):
        return _("%(colour)s, seat %(number)s", colour=chosen.name, number=toss.seat + 1)
    name = card.sides[toss.winner].name
    return (
        _("%(side)s, the break", side=name) if toss.choice == "break" else _("%(side)s, the side", side=name)
    )


def _tally(side: int, card: MatchCard, left: tuple[int, ...] | None, log: Log) -> SideTally:
    ruled = [effect for _log_entry, verdict in log if verdict.board for effect in verdict.board.effects]
    shots = [one for one, _verdict in log if isinstance(one, entries.SuddenDeath)]
    order = list(dict.fromkeys(shot.side for shot in shots))

    def count(kind: type[effects.Credit | effects.ReturnMan]) -> int | None:
        return (
            sum(one.count for one in ruled if isinstance(one, kind) and one.side == side) if ruled else None
        )

    return SideTally(
        pocketed=count(effects.Credit),
        returned=count(effects.ReturnMan),
        left=left[side] if left and not card.sides[side].absent else None,
        place=card.sides[side].place,
        absent=card.sides[side].absent,
        order=order.index(side) + 1 if side in order else None,
        shots=tuple(shot.scored for shot in shots if shot.side == side),
    )
