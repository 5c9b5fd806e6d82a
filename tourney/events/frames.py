"""The header and tabs around an event's pages, and an organization's."""

from engine.words import _
from tourney.access.organizations import organization_of
from tourney.events.stages import format_of
from tourney.events.tables import Competition, Event
from tourney.storage.transaction import Tx, event_topic
from tourney.web.actor import Actor, Role
from tourney.web.page import Frame, Link
from tourney.web.urls import url

_PUBLIC_TABS = {
    "draw": "bracket_page",
    "standings": "standings_page",
    "teams": "teams_page",
    "rules": "rules_in_force_page",
}
_COMPETITION_TABS = {"entries": "entries_page", "draw": "draw_page", "matches": "matches_page"}


def public_frame(
    event: Event, competition: Competition | None, tab: str = "", *, live: bool = False
) -> Frame:
    """`tab` is draw, standings, tables, teams or rules. A `live` page updates when the event changes."""
    shown = competition or next(iter(event.competitions), None)
    tabs = [Link(_("Tables now"), url("tables_page", event.id), tab == "tables")]
    if shown:
        is_bracket = all(format_of(stage).bracket for stage in shown.stages)
        labels = {
            "draw": _("Bracket") if is_bracket else _("Matches"),
            "standings": _("Places") if is_bracket else _("Standings"),
            "teams": _("Teams") if shown.team_size > 1 else _("Players"),
            "rules": _("Rules"),
        }
        own = [Link(labels[key], url(route, shown.id), tab == key) for key, route in _PUBLIC_TABS.items()]
        tabs = [own[0], *tabs, *own[1:]]
    return Frame(
        title=competition.name if competition else event.name,
        subtitle=" · ".join(filter(None, [event.name if competition else "", event.venue])),
        home=url("event_page", event.id),
        tabs=tabs,
        switch=competition_switch(event, competition, _PUBLIC_TABS[tab]) if tab in _PUBLIC_TABS else (),
        follows=[event_topic(event.id)] if live else [],
        about={"event": event, "competition": competition},
    )


def manage_frame(
    event: Event, competition: Competition | None, actor: Actor, tab: str = "", *, live: bool = False
) -> Frame:
    """`tab` is home, entries, fees, draw, matches, print or settings. Each role sees only its own."""
    shown = competition or next(iter(event.competitions), None)
    home = url("event_home_page", event.id)
    own = {key: url(route, shown.id) for key, route in _COMPETITION_TABS.items()} if shown else {}
    sections: list[tuple[str, str, str | None, tuple[Role, ...]]] = [
        ("home", _("Home"), home, ("organizer", "desk", "umpire")),
        ("entries", _("Entries"), own.get("entries"), ("organizer", "desk")),
        ("fees", _("Fees"), url("fees_page", event.id), ("organizer", "desk")),
        ("draw", _("Draw"), own.get("draw"), ("organizer",)),
        ("matches", _("Matches"), own.get("matches"), ("organizer",)),
        ("print", _("Print"), url("print_centre_page", event.id), ("organizer", "desk")),
        ("settings", _("Settings"), url("event_settings_page", event.id), ("organizer",)),
    ]
    return Frame(
        title=event.name,
        subtitle=competition.name if competition else event.venue,
        home=home,
        tabs=[
            Link(label, href, key == tab)
            for key, label, href, roles in sections
            if href and actor.has_role(event.id, *roles)
        ],
        switch=competition_switch(event, competition, _COMPETITION_TABS[tab]) if tab in own else (),
        links=[
            Link(_("Public page"), url("event_page", event.id)),
            Link(_("All events"), url("events_page")),
        ],
        follows=[event_topic(event.id)] if live else [],
        about={"event": event, "competition": competition},
    )


def organization_frame(tx: Tx, actor: Actor, tab: str = "") -> Frame:
    """`tab` is events, players, ladder, organization, backups or account."""
    sections = [
        ("events", _("Events"), url("events_page"), True),
        ("players", _("Players"), url("players_page"), actor.is_owner),
        ("ladder", _("Ladder"), url("ladder_settings_page"), actor.is_owner),
        ("organization", _("Organization"), url("organization_page"), actor.is_owner),
        ("backups", _("Backups"), url("backups_page"), actor.is_owner),
    ]
    account = [Link(_("Your account"), url("account_page"), tab == "account")] if actor.account_id else []
    return Frame(
        title=organization_of(tx, actor).name,
        home=url("events_page"),
        tabs=[Link(label, href, key == tab) for key, label, href, is_shown in sections if is_shown],
        links=[Link(_("Front page"), url("front_page")), *account],
        about={"may_have_old_keys": actor.is_owner and organization_of(tx, actor).may_have_old_keys},
    )


def competition_switch(event: Event, current: Competition | None, route: str) -> list[Link]:
    if current is None or len(event.competitions) < 2:
        return []
    return [Link(one.name, url(route, one.id), one.id == current.id) for one in event.competitions]
