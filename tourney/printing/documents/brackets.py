"""A competition's draw on paper: trees for brackets, and lists for the stages that have none."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import select

from engine.formats import Bye, Fixture, Place, Source, resolve_with_claims, round_name, slot_name
from engine.words import N_, _, listed
from tourney.competition.draws import stages
from tourney.competition.matches.cards import MatchCard, SideCard, cards
from tourney.competition.matches.tables import Match
from tourney.entries.tables import Entry
from tourney.events.stages import format_of
from tourney.events.tables import Competition, Stage
from tourney.printing.documents.pairings import by_table
from tourney.printing.layout.marks import Part
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import Report
from tourney.printing.layout.trees import TreeNode, TreeRow, tree_pages
from tourney.printing.options import PrintOptions
from tourney.printing.schedule import Times, chosen_matches, stage_title
from tourney.storage.transaction import Tx
from tourney.text.languages import dotted

_SECTIONS = {
    "main": "",
    "winners": N_("Winners' bracket"),
    "losers": N_("Losers' bracket"),
    "finals": N_("Finals"),
}


def bracket(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """The draw, with the results so far, or without them if `which` is `blank`."""
    matches = [match for match in chosen_matches(tx, competition, options) if not match.parent_id]
    times = Times(tx, competition.event, matches)
    trees: list[Part] = []  # These come first, since their links need to know their page numbers.
    lists: list[Part] = []
    for stage in competition.stages:
        own = [match for match in matches if match.stage_id == stage.id]
        if own and format_of(stage).bracket:
            nodes = _nodes(tx, stage, own, times, blank=options.which == "blank")
            sections = {
                key: name and _(name)
                for key, name in _SECTIONS.items()
                if any(n.section == key for n in nodes)
            }
            trees += tree_pages(nodes, stage_title(stage), sections, len(trees) + 1)
        elif own:
            listings = by_table(tx, own, times, scores=options.which != "blank")
            lists.append(Report(stage_title(stage), _(format_of(stage).label), listings))
    nothing = Report(competition.name, _("Bracket"), [], _("The draw has not been made yet."))
    title = _("Bracket: %(name)s", name=competition.name)
    return Printout.of(tx, competition.event, title, trees + lists or [nothing])


def _nodes(tx: Tx, stage: Stage, matches: Sequence[Match], times: Times, *, blank: bool) -> list[TreeNode]:
    query = select(Match.key, Match.fixture).where(Match.stage_id == stage.id, Match.status == "bye")
    byes = dict(tx.execute(query).all())
    drawn = {match.key: match.fixture for match in matches}
    kept = {} if blank else _kept(tx, stage)
    return [
        TreeNode(
            key=match.key,
            section=match.fixture.section,
            round=match.round,
            round_name=round_name(match.fixture),
            title=card.title,
            note=_note(match, card, times, blank=blank),
            rows=[
                _row(side, _past_byes(slot, byes), drawn, blank=blank)
                for side, slot in zip(card.sides, match.fixture.slots, strict=True)
            ],
            remark=kept.get(match.key, ""),
        )
        for match, card in zip(matches, cards(tx, matches), strict=True)
    ]


def _kept(tx: Tx, stage: Stage) -> dict[str, str]:
    """By key, a remark for each match that stands although a correction sends other entries to it."""
    drawn = stages.read(tx, stage)
    seatings, claims = resolve_with_claims(drawn.fixtures, drawn.facts)

    def names(entries: Sequence[str | None], less: Sequence[str | None]) -> str:
        return listed([tx.find(Entry, id).name for id in entries if id and id not in less])

    remarks = {}
    for key, claim in claims.items():
        seated = seatings[key].entries
        if (playing := names(seated, claim)) and (others := names(claim, seated)):
            remarks[key] = _(
                "Kept after a correction, with %(playing)s in place of %(others)s.",
                playing=playing,
                others=others,
            )
    return remarks


def _past_byes(slot: Source, byes: Mapping[str, Fixture]) -> Source:
    """Byes are not printed, so follow a slot back to the match or the entry that really fills it."""
    while isinstance(slot, Place) and slot.fixture in byes:
        behind = [_past_byes(one, byes) for one in byes[slot.fixture].slots]
        behind = [one for one in behind if not isinstance(one, Bye)]
        slot = behind[slot.place - 1] if len(behind) >= slot.place else Bye()
    return slot


def _note(match: Match, card: MatchCard, times: Times, *, blank: bool) -> str:
    if match.result:
        return "" if blank or match.result.ending == "played" else card.says
    table = _("Table %(number)s", number=card.table) if card.table else ""
    return dotted(table, times.start(match))


def _row(side: SideCard, slot: Source, drawn: Mapping[str, Fixture], *, blank: bool) -> TreeRow:
    row = TreeRow(
        name=side.name,
        letter=side.colour.letter if side.colour else "",
        score="" if blank else side.score,
        known=side.entry is not None,
        won=side.won and not blank,
    )
    if not isinstance(slot, Place) or slot.fixture not in drawn:
        return row
    if blank or not (side.entry or side.absent):
        row = replace(row, name=slot_name(slot, drawn), known=False)
    return replace(row, source=slot.fixture, place=slot.place, how=_how(slot.place, drawn[slot.fixture]))


def _how(place: int, feeder: Fixture) -> str:
    if place == 1:
        return _("Winner")
    return _("Loser") if len(feeder.slots) == 2 else _("Place %(place)s", place=place)
