"""Teams entering themselves: when they may, what they are asked, and the limit on junk."""

import hmac
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from msgspec import structs
from sqlalchemy import func, select

from engine.refusals import Impossible, NotNow
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.places import (
    check_size,
    fill_places,
    is_drawn,
    move_up,
    places_left,
    registration_settings,
    sizes,
)
from tourney.entries.recognition import details_of, region_of
from tourney.entries.schemas import (
    AnswerBoxView,
    NewApplication,
    NewEntry,
    NewPlayer,
    RegistrationSettings,
    RegistrationView,
)
from tourney.entries.service import add_entry
from tourney.entries.sheets import read_phone
from tourney.entries.tables import CONTACT_DETAILS, Entry, Member, Player, Registration, Status, name_key
from tourney.events.tables import Competition
from tourney.storage.transaction import Tx
from tourney.text.refusals import TooOften
from tourney.web.actor import Actor, Sender
from tourney.web.templates import day_and_time

JUNK_WINDOW = timedelta(minutes=10)
MOST_FROM_A_DEVICE = 40
MOST_FROM_AN_ADDRESS = 500
"""A whole venue shares one address, so this is more than a hall can type."""


def registration_of(tx: Tx, competition: Competition) -> RegistrationView:
    settings = registration_settings(tx, competition.id)
    closed = _closed_because(competition, settings, tx.now)
    fewest, most = sizes(competition)
    left = places_left(tx, competition.id, settings)
    return RegistrationView(settings, closed is None, closed, left, fewest, most, _boxes(settings, most))


def _closed_because(competition: Competition, settings: RegistrationSettings, now: datetime) -> str | None:
    zone = competition.event.timezone
    if competition.event.is_rehearsal:
        return _("This is a rehearsal, so it takes no entries.")
    if competition.event.mirrored_at:
        return _("Entries are now taken at the venue. Ask at the desk.")
    if competition.event.cancelled_at:
        return _("The event is cancelled, so it takes no entries.")
    if settings.door != "auto":
        return None if settings.door == "open" else _("Entries are closed. Ask at the desk.")
    if is_drawn(competition):
        return _("The draw has been made, so entries are closed. Ask at the desk.")
    if settings.opens_at and now < settings.opens_at:
        return _("Entries open on %(when)s. Come back then.", when=day_and_time(settings.opens_at, zone))
    if settings.closes_at and now >= settings.closes_at:
        return _("Entries closed on %(when)s. Ask at the desk.", when=day_and_time(settings.closes_at, zone))
    return None


def _boxes(settings: RegistrationSettings, players: int) -> list[AnswerBoxView]:
    """The labels are stored as keys, so they are not translated."""
    boxes = []
    for question in settings.questions:
        if question.each_player and players > 1:
            boxes += [AnswerBoxView(f"{question.label} ({n + 1})", question, n) for n in range(players)]
        else:
            boxes.append(AnswerBoxView(question.label, question, None))
    return boxes


def set_registration(
    tx: Tx, competition_id: str, settings: RegistrationSettings, by: Actor
) -> RegistrationView:
    competition = tx.lock(Competition, competition_id)
    zone = ZoneInfo(competition.event.timezone)
    opens, closes = (
        _placed(settings.opens_at, zone, "opens_at"),
        _placed(settings.closes_at, zone, "closes_at"),
    )
    if opens and closes and closes <= opens:
        raise Impossible(_("Entries would close before they open. Change one of the times."), "closes_at")
    if (opens or closes) and settings.door != "auto":
        message = _("The times apply only while the form is open until the draw. Leave them out.")
        raise Impossible(message, "opens_at" if opens else "closes_at")
    labels = [question.label for question in settings.questions]
    for place, label in enumerate(labels):
        if label in labels[:place]:
            message = _("“%(label)s” is asked twice. Reword or remove one.", label=label)
            raise Impossible(message, f"questions.{place}.label")
    settings = structs.replace(settings, opens_at=opens, closes_at=closes)
    old = registration_settings(tx, competition_id)
    row = tx.scalar(select(Registration).filter_by(competition_id=competition_id))
    row = row or Registration(event_id=competition.event_id, competition_id=competition_id)
    for name, value in settings.given().items():
        setattr(row, name, value)
    tx.insert(row)
    note(tx, competition.event_id, by, Action.changed_registration, name=competition.name)
    if old.capacity != settings.capacity and not is_drawn(competition):
        move_up(tx, competition, settings)
    return registration_of(tx, competition)


def _placed(moment: datetime | None, zone: ZoneInfo, field: str) -> datetime | None:
    if moment and not 2000 <= moment.year <= 2200:
        raise Impossible(_("The year %(year)s cannot be right. Check the date.", year=moment.year), field)
    return moment.replace(tzinfo=zone) if moment and moment.tzinfo is None else moment


def apply(tx: Tx, competition_id: str, sent: NewApplication, sender: Sender) -> Entry:
    competition = tx.lock(Competition, competition_id)

    def keyed(*parts: object) -> str:
        return hmac.new(competition.event.secret.encode(), repr(parts).encode(), "sha256").hexdigest()[:32]

    names = [player.name for player in sent.players]
    source = sent.id and keyed(competition_id, sent.id, sent.name, names)
    if source and (already := tx.scalar(select(Entry).filter_by(source_key=source))):
        return already
    fill_places(tx, competition, Entry.set_back_at.is_(None))
    form = registration_of(tx, competition)
    if form.closed_because:
        raise NotNow(form.closed_because)
    address, device = keyed(sender.address), sender.device and keyed(sender.device)
    _limit_junk(tx, competition_id, address, device)
    check_size(competition, len(sent.players))
    _check_players(sent, form.settings, region_of(competition.event))
    taken = select(Entry.id).filter_by(competition_id=competition_id, name_key=name_key(sent.name or ""))
    if sent.name and tx.scalar(taken.where(Entry.left_at.is_(None)).limit(1)):
        raise NotNow(
            _("A team called %(name)s has already entered. Choose another name.", name=sent.name), "name"
        )
    needs_approval = _may_have_entered(tx, competition, sent) or form.settings.approval
    others_wait = tx.has(Entry, competition_id=competition_id, status="waiting", set_back_at=None)
    is_full = form.places_left == 0 or (form.places_left is not None and others_wait)
    status: Status = "waiting" if is_full else "pending" if needs_approval else "accepted"
    players = [NewPlayer(**structs.asdict(player)) for player in sent.players]
    new = NewEntry(players, sent.name, answers=_answers(sent, form.boxes))
    entry = add_entry(tx, competition_id, new, Actor(name=_("Entry form")), recognise=True, status=status)
    entry.source_key, entry.address_key, entry.device_key = source, address, device
    entry.is_public = not (needs_approval or entry.held_because)
    return entry


def _may_have_entered(tx: Tx, competition: Competition, sent: NewApplication) -> bool:
    """Whether the same names are in already. A lone player may be a namesake, but hardly a whole team."""
    region = region_of(competition.event)
    given = {
        name_key(one.name or ""): details_of(one, region, f"players.{place}.")
        for place, one in enumerate(sent.players)
    }
    telling = ("code",) if len(given) > 1 else CONTACT_DETAILS

    def is_another(player: Player) -> bool:
        pairs = ((getattr(player, detail), given[player.name_key].get(detail)) for detail in telling)
        return any(stored and typed and stored != typed for stored, typed in pairs)

    alike = select(Entry).filter_by(competition_id=competition.id, left_at=None).join(Member).join(Player)
    for other in tx.scalars(alike.where(Player.name_key == min(given))).unique():
        if {one.name_key for one in other.players} == given.keys() and not any(
            map(is_another, other.players)
        ):
            if len(given) > 1:
                message = _("These players are already entered. The desk can change their entry.")
                raise NotNow(message, "players.0.name")
            return True
    return False


def _limit_junk(tx: Tx, competition_id: str, address: str, device: str | None) -> None:
    recent = select(func.count(Entry.id)).where(
        Entry.competition_id == competition_id, Entry.created_at > tx.now - JUNK_WINDOW
    )
    from_address = tx.scalar(recent.where(Entry.address_key == address)) or 0
    from_device = (device and tx.scalar(recent.where(Entry.device_key == device))) or 0
    if from_address >= MOST_FROM_AN_ADDRESS or from_device >= MOST_FROM_A_DEVICE:
        raise TooOften(_("Too many entries have come from here. Wait ten minutes, or ask at the desk."))


def _check_players(sent: NewApplication, settings: RegistrationSettings, region: str) -> None:
    if settings.needs_phone and not any(player.phone for player in sent.players):
        raise Impossible(_("The organizer needs a phone number. Give one."), "players.0.phone")
    for place, player in enumerate(sent.players):
        if isinstance(player.phone, str) and player.phone and not read_phone(player.phone, region):
            message = _("“%(text)s” is not a phone number. Check its digits.", text=player.phone)
            raise Impossible(message, f"players.{place}.phone")
        if settings.code_label and not player.code:
            raise Impossible(_missing(settings.code_label), f"players.{place}.code")


def _answers(sent: NewApplication, boxes: list[AnswerBoxView]) -> dict[str, str]:
    asked = {
        box.label: (place, box.question)
        for place, box in enumerate(boxes)
        if (box.player or 0) < len(sent.players)
    }
    for label, answer in sent.answers.items():
        if answer and label not in asked:
            raise Impossible(_("“%(label)s” is not asked here. Leave it out.", label=label), "answers")
    for label, (place, question) in asked.items():
        answer = sent.answers.get(label, "").strip()
        if question.required and not answer:
            raise Impossible(_missing(label), f"answers.{place}")
        if answer and question.choices and answer not in question.choices:
            raise Impossible(_("Pick one of the choices for “%(label)s”.", label=label), f"answers.{place}")
    return sent.answers


def _missing(label: str) -> str:
    return _("%(name)s is missing. Fill it in.", name=label)
