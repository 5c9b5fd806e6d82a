"""The header and tabs around an event's pages, and an organization's."""

from engine.words import _
from tourney.access.organizations import organization_of
from tourney.events.stages import format_of
from tourney.events.tables import Competition, Event
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor, Role
from tourney.web.page import Frame, Link

_PUBLIC_PATHS = {"draw": "", "standings": "/standings", "teams": "/teams", "rules": "/rules"}


def public_frame(event: Event, competition: Competition | None, tab: str = "") -> Frame:
    """`tab` is draw, standings, tables, teams or rules."""
    shown = competition or next(iter(event.competitions), None)
    tabs = [Link(_("Tables now"), f"/e/{event.id}/tables", tab == "tables")]
    if shown:
        is_bracket = all(format_of(stage).bracket for stage in shown.stages)
        labels = {
            "draw": _("Bracket") if is_bracket else _("Matches"),
            "standings": _("Places") if is_bracket else _("Standings"),
            "teams": _("Teams") if shown.team_size > 1 else _("Players"),
            "rules": _("Rules"),
        }
        own = [Link(labels[key], f"/c/{shown.id}{path}", tab == key) for key, path in _PUBLIC_PATHS.items()]
        tabs = [own[0], *tabs, *own[1:]]
    return Frame(
        title=competition.name if competition else event.name,
        subtitle=" · ".join(filter(None, [event.name if competition else "", event.venue])),
        home=f"/e/{event.id}",
        tabs=tabs,
        switch=_switch(event, competition, "/c/{}" + _PUBLIC_PATHS.get(tab, "")),
        links=[Link(_("Front page"), "/")],
    )


def manage_frame(event: Event, competition: Competition | None, actor: Actor, tab: str = "") -> Frame:
    """`tab` is home, entries, fees, draw, matches, print or settings. Each role sees only its own."""
    shown = competition or next(iter(event.competitions), None)
    home = f"/manage/events/{event.id}"
    own = f"/manage/competitions/{shown.id}" if shown else None
    sections: list[tuple[str, str, str | None, tuple[Role, ...]]] = [
        ("home", _("Home"), home, ("organizer", "desk", "umpire")),
        ("entries", _("Entries"), own and f"{own}/entries", ("organizer", "desk")),
        ("fees", _("Fees"), f"{home}/fees", ("organizer", "desk")),
        ("draw", _("Draw"), own and f"{own}/draw", ("organizer",)),
        ("matches", _("Matches"), own and f"{own}/matches", ("organizer",)),
        ("print", _("Print"), f"{home}/print", ("organizer", "desk")),
        ("settings", _("Settings"), f"{home}/settings", ("organizer",)),
    ]
    has_twins = tab in ("entries", "draw", "matches")
    return Frame(
        title=event.name,
        subtitle=competition.name if competition else event.venue,
        home=home,
        tabs=[
            Link(label, href, key == tab)
            for key, label, href, roles in sections
            if href and actor.has_role(event.id, *roles)
        ],
        switch=_switch(event, competition, f"/manage/competitions/{{}}/{tab}") if has_twins else (),
        links=[Link(_("Public page"), f"/e/{event.id}"), Link(_("All events"), "/manage")],
    )


def organization_frame(tx: Tx, actor: Actor, tab: str = "") -> Frame:
    """`tab` is events, players, ladder, organization, backups or account."""
    sections = [
        ("events", _("Events"), "/manage", True),
        ("players", _("Players"), "/manage/players", actor.is_owner),
        ("ladder", _("Ladder"), "/manage/ladder", actor.is_owner),
        ("organization", _("Organization"), "/manage/organization", actor.is_owner),
        ("backups", _("Backups"), "/manage/backups", actor.is_owner),
    ]
    account = [Link(_("Your account"), "/manage/account", tab == "account")] if actor.account_id else []
    return Frame(
        title=organization_of(tx, actor).name,
        home="/manage",
        tabs=[Link(label, href, key == tab) for key, label, href, is_shown in sections if is_shown],
        links=[Link(_("Front page"), "/"), *account],
    )


def _switch(event: Event, current: Competition | None, path: str) -> list[Link]:
    if current is None or len(event.competitions) < 2:
        return []
    return [Link(one.name, path.format(one.id), one.id == current.id) for one in event.competitions]
