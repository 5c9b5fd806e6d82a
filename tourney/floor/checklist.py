"""The steps from an empty event to its prizes, with the next one marked."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from sqlalchemy import exists, select

from engine.words import _, ngettext
from tourney.competition.matches.tables import Match
from tourney.events.tables import Event
from tourney.fees.balances import balances
from tourney.floor.progress import CompetitionProgress
from tourney.storage.memo import Memo
from tourney.storage.transaction import Tx
from tourney.text.money import format_money
from tourney.web.actor import Actor
from tourney.web.page import Link
from tourney.web.urls import url


class Task(Struct):
    key: str
    title: str
    text: str
    done: bool
    links: list[Link]
    is_passed: bool = False
    """Left undone, while a later step has gone ahead."""
    is_next: bool = False


def checklist(tx: Tx, event: Event, progress: Sequence[CompetitionProgress], actor: Actor) -> list[Task]:
    """The desk sees only its own steps, and an umpire gets no links."""
    steps = list(_steps(tx, event, progress))
    if not actor.has_role(event.id, "organizer", "desk"):
        for step in steps:
            step.links = []
    elif not actor.has_role(event.id, "organizer"):
        steps = [step for step in steps if step.key in ("entries", "fees")]
    if due := next((step for step in steps if not (step.done or step.is_passed)), None):
        due.is_next = True
    return steps


def _steps(tx: Tx, event: Event, progress: Sequence[CompetitionProgress]) -> Iterator[Task]:
    if not progress:
        text = _("Choose the game, the fee and the format.")
        yield Task(
            "set_up",
            _("Add a competition"),
            text,
            False,
            [Link(_("Add one"), url("event_settings_page", event.id))],
        )
        return

    def each(label: str, route: str, wanted: Sequence[CompetitionProgress]) -> list[Link]:
        return [
            Link(one.competition.name if len(progress) > 1 else label, url(route, one.competition.id))
            for one in wanted
        ]

    undrawn = [one for one in progress if not one.is_drawn]
    any_drawn, has_begun = len(undrawn) < len(progress), any(one.has_begun for one in progress)
    is_over = all(one.is_over for one in progress)
    entries = sum(one.entries for one in progress)
    text = ngettext("%(num)s entry so far.", "%(num)s entries so far.", entries)
    text = text if entries else _("Share the entry link, or add the entries yourself.")
    can_draw = any_drawn or any(one.entries >= 2 for one in progress)
    links = each(_("Entries"), "entries_page", progress)
    if len(progress) == 1 and not any_drawn:
        links += each(_("Import a sheet"), "new_import_page", progress)
    yield Task("entries", _("Take entries"), text, can_draw, links)

    if any(one.competition.fee for one in progress):
        owed = _owed(tx, event)
        text = _("Nothing is owed.")
        if owed:
            amount = format_money(sum(owed), event.money)
            text = ngettext(
                "%(num)s entry owes %(sum)s.", "%(num)s entries owe %(sum)s.", len(owed), sum=amount
            )
        yield Task(
            "fees",
            _("Take fees"),
            text,
            can_draw and not owed,
            [Link(_("Fees"), url("fees_page", event.id))] if entries else [],
            any_drawn,
        )

    text = _("You see it before it is published.") if undrawn else _("The draw is published.")
    links = each(_("Make the draw") if undrawn else _("See the draw"), "draw_page", undrawn or progress)
    is_playing = any(one.is_drawn and not one.is_over for one in progress)
    yield Task("draw", _("Draw"), text, not undrawn, links if can_draw else [], is_playing)

    printed = tx.scalar(select(exists().where(Match.event_id == event.id, Match.printed_for.is_not(None))))
    text = _("Score sheets, the umpires' slips and the table cards.")
    links = [
        Link(_("Print"), url("print_centre_page", event.id)),
        Link(_("Connect a device"), url("connect_page", event.id)),
    ]
    yield Task("print", _("Print"), text, bool(printed), links if any_drawn else [], has_begun)

    yield Task("play", _("Play"), _("Call matches to tables, and watch them from here."), is_over, [])
    links = each(_("Final places"), "manage_standings_page", [one for one in progress if one.podium])
    yield Task("prizes", _("Give the prizes"), _("The podium appears here after the final."), False, links)


def _outstanding(tx: Tx, event: Event) -> list[int]:
    return [one.outstanding for one in balances(tx, event.id).values() if one.outstanding]


_owed = Memo(_outstanding)
