"""How a mirror stands, as the venue sees it."""

from sqlalchemy import Select, func, select

from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import in_words
from tourney.access.tables import HistoryLine
from tourney.competition.log.tables import LogRow
from tourney.competition.matches.cards import MatchCard, cards_by_id
from tourney.competition.matches.tables import ResultVersion
from tourney.events.tables import Event
from tourney.mirror.schemas import MirrorView, UnsentView
from tourney.mirror.tables import Mirror
from tourney.storage.columns import Base, Changed
from tourney.storage.transaction import Tx
from tourney.text.languages import dotted
from tourney.web.templates import day_and_time, when


def view_of(tx: Tx, event: Event) -> MirrorView | None:
    mirror = tx.scalar(select(Mirror).filter_by(event_id=event.id)) if event.mirror_address else None
    if mirror is None:
        return None
    waiting = tx.scalar(select(func.count()).where(Changed.watcher == event.id)) or 0
    is_behind = bool(mirror.state != "sending" or mirror.trouble or mirror.sends_all)
    says = {
        "taken_over": _(
            "The hosted server has taken this event over. Play goes on there, and nothing more is sent."
        ),
        "revoked": _("The mirror's link has been revoked, so nothing more is sent. Ask for a new one."),
        "diverged": _(
            "The mirror has changes that this computer lacks, as after a restore, so nothing more is sent."
        ),
    }.get(mirror.state) or _progress(tx, event, mirror, waiting, is_behind)
    unsent = [] if mirror.state == "sending" else _unsent(tx, event)
    return MirrorView(
        mirror.address, mirror.state, is_behind, waiting, mirror.heard_at, says, mirror.trouble, unsent
    )


def _progress(tx: Tx, event: Event, mirror: Mirror, waiting: int, is_behind: bool) -> str:
    if not is_behind:
        return _("The mirror is up to date.")
    if mirror.heard_at is None:
        return _("The mirror has not been sent the event yet.")
    return _(
        "The mirror is behind: it was last reached at %(time)s. Changes waiting: %(count)s.",
        time=when(mirror.heard_at, tx.now, event.timezone),
        count=waiting,
    )


def _unsent(tx: Tx, event: Event) -> list[UnsentView]:
    def keys(kind: type[Base]) -> Select[str]:
        return select(Changed.key).filter_by(watcher=event.id, table_name=kind.__tablename__).distinct()

    lines = select(HistoryLine).where(
        HistoryLine.id.in_(keys(HistoryLine)), HistoryLine.action != Action.entered_result.name
    )
    played = {key.partition(" ")[0] for key in tx.scalars(keys(LogRow))}
    played.update(tx.scalars(select(ResultVersion.match_id).where(ResultVersion.id.in_(keys(ResultVersion)))))
    shown = cards_by_id(tx, event.id, played)
    shown.sort(key=lambda one: (one.competition, one.stage, one.round, len(one.title), one.title))
    return [UnsentView(_with_scores(one), one.url) for one in shown] + [
        UnsentView(dotted(day_and_time(line.at, event.timezone), in_words(line)))
        for line in tx.scalars(lines.order_by(HistoryLine.at))
    ]


def _with_scores(card: MatchCard) -> str:
    """Enough to type it again."""
    sides = []
    for side in card.sides:
        place = _("Place %(place)s", place=side.place) if side.place and side.entry else ""
        score = _(", ").join(filter(None, [*side.score.split("  "), place]))
        sides.append(f"{side.name} ({score})" if score else side.name)
    return dotted(card.competition, card.title, *sides, card.says)
