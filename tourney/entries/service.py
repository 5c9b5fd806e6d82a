"""Adding and changing entries, and where they stand."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import UNSET
from sqlalchemy import delete, func, select, update

from engine.refusals import Impossible, NotNow
from engine.words import _, listed
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.access.links import renew_links
from tourney.entries.eligibility import teams_in, why_not
from tourney.entries.members import check_free, players_for, set_members
from tourney.entries.names import refresh_entries_of, rename, tell_apart
from tourney.entries.places import STATUS_WORDS, fill_places, in_the_draw
from tourney.entries.recognition import forget_unused
from tourney.entries.schemas import MOST_ENTRIES, EntryChanges, NewEntry, Seeds
from tourney.entries.tables import Entry, Source, Status
from tourney.events.tables import Competition
from tourney.fees.tables import PaymentClaim, Share
from tourney.storage.transaction import Tx, batches, entry_topic
from tourney.text.refusals import NotAllowed
from tourney.web.actor import Actor


def entries_of(tx: Tx, competition_id: str) -> list[Entry]:
    return list(
        tx.scalars(select(Entry).where(Entry.competition_id == competition_id).order_by(Entry.number))
    )


def lock_entry(tx: Tx, entry_id: str) -> Entry:
    """An entry is guarded by its competition's lock."""
    tx.lock(Competition, tx.find(Entry, entry_id).competition_id)
    tx.touch(entry_topic(entry_id))
    return tx.lock(Entry, entry_id)


def next_number(tx: Tx, competition: Competition, adding: int = 1) -> int:
    last = tx.scalar(select(func.max(Entry.number)).where(Entry.competition_id == competition.id)) or 0
    if last + adding > MOST_ENTRIES:
        count = tx.scalar(select(func.count(Entry.id)).where(Entry.competition_id == competition.id)) or 0
        if count + adding > MOST_ENTRIES:
            raise NotNow(_("A competition takes at most %(most)s entries. Add another.", most=MOST_ENTRIES))
    return last + 1


def add_entry(
    tx: Tx,
    competition_id: str,
    new: NewEntry,
    by: Actor,
    *,
    recognise: bool = False,
    status: Status = "accepted",
) -> Entry:
    """With `recognise`, a player who is given without an id may be a known one."""
    competition = tx.lock(Competition, competition_id)
    if new.seed is not None:
        _check_may_seed(competition, by)
    players = players_for(tx, competition, new.players, None, by, recognise=recognise)
    # An entry that waited for the lock may have begun before the one that got it.
    latest = tx.scalar(select(func.max(Entry.created_at)).where(Entry.competition_id == competition.id))
    entry = Entry(
        event_id=competition.event_id,
        competition=competition,
        number=next_number(tx, competition),
        team_name=new.name and new.name.strip(),
        seed=new.seed,
        fee=competition.fee_for(len(players)),
        status=status,
        answers={label: answer for label, answer in new.answers.items() if answer},
        created_at=max(tx.now, latest or tx.now),
    )
    with tx.no_autoflush:
        reason = why_not(competition, players, teams_in(tx, competition))
    if reason:
        entry.status, entry.is_public, entry.held_because = "pending", False, reason
    set_members(entry, players)
    rename(tx, entry)
    note(tx, entry.event_id, by, Action.entered, name=entry.name)
    tx.insert(entry)
    if any(player.id or recognise for player in new.players):
        refresh_entries_of(tx, players)
    return entry


def _check_may_seed(competition: Competition, by: Actor) -> None:
    if not by.has_role(competition.event_id, "organizer"):
        raise NotAllowed(_("Only an organizer can set a seed."), "seed")


def change_entry(tx: Tx, entry_id: str, change: EntryChanges, by: Actor) -> Entry:
    entry = lock_entry(tx, entry_id)
    name, names = entry.name, listed([player.name for player in entry.players])
    if change.status is not UNSET:
        set_status(tx, entry, change.status, by)
    if change.players is not UNSET:
        players = players_for(tx, entry.competition, change.players, entry, by, recognise=True)
        gone = [player for player in entry.players if player not in players]
        if gone and in_the_draw(tx, entry.competition, [entry]):
            message = _("%(name)s is in the draw. Replace a player with a substitution.", name=entry.name)
            raise NotNow(message, "players")
        set_members(entry, players)
        forget_unused(tx, [player.id for player in gone])
    if change.name is not UNSET:
        entry.team_name = change.name and change.name.strip()
    if change.seed is not UNSET and change.seed != entry.seed:
        _check_may_seed(entry.competition, by)
        entry.seed = change.seed
    if change.answers is not UNSET:
        entry.answers = {label: answer for label, answer in change.answers.items() if answer}
    refresh_entries_of(tx, entry.players)
    if names != (now := listed([player.name for player in entry.players])):
        note(tx, entry.event_id, by, Action.changed_players, name=entry.name, old=names, new=now)
    elif name != entry.name:
        note(tx, entry.event_id, by, Action.renamed, old=name, new=entry.name)
    elif change.given().keys() - {"status"}:
        note(tx, entry.event_id, by, Action.changed_details, name=entry.name)
    return entry


def accept_entries(tx: Tx, competition_id: str, entry_ids: Sequence[str], by: Actor) -> None:
    for entry in _selected(tx, tx.lock(Competition, competition_id), entry_ids):
        set_status(tx, entry, "accepted", by)


def set_status(tx: Tx, entry: Entry, status: Status, by: Actor) -> None:
    """The caller holds the competition's lock."""
    if entry.status == "declined" != status:
        mark_back(tx, entry)
    elif status == entry.status:
        return
    if entry.left_at is not None:
        raise NotNow(_("%(name)s has left the competition. Reinstate it first.", name=entry.name), "status")
    if status != "accepted" and in_the_draw(tx, entry.competition, [entry]):
        raise NotNow(_("%(name)s is in the draw. Withdraw it instead.", name=entry.name), "status")
    entry.is_public = status == "accepted" or (status == "waiting" and entry.is_public)
    entry.set_back_at = tx.now if status == "waiting" else None
    note(tx, entry.event_id, by, Action.set_status, name=entry.name, status=_(STATUS_WORDS[status]))
    tx.touch(entry_topic(entry.id))
    if status == "declined":
        mark_out(tx, entry, status)
    else:
        entry.status = status
        if status == "waiting":
            fill_places(tx, entry.competition, Entry.set_back_at.is_(None))


def set_seeds(tx: Tx, competition_id: str, seeds: Seeds, by: Actor) -> None:
    competition = tx.lock(Competition, competition_id)
    for entry in _selected(tx, competition, list(seeds.seeds)):
        entry.seed = seeds.seeds[entry.id]
    holders: dict[int, Entry] = {}
    for entry in entries_of(tx, competition_id):
        if entry.seed and not entry.left_at and holders.setdefault(entry.seed, entry) is not entry:
            message = _(
                "%(one)s and %(other)s are both seed %(seed)s. Give each its own.",
                one=holders[entry.seed].name,
                other=entry.name,
                seed=entry.seed,
            )
            raise Impossible(message, f"seeds.{entry.id}")
    note(tx, competition.event_id, by, Action.set_seeds, name=competition.name)


def delete_entry(tx: Tx, entry_id: str, by: Actor) -> Entry:
    entry = tx.find(Entry, entry_id)
    delete_entries(tx, entry.competition_id, [entry_id], by)
    return entry


def delete_entries(tx: Tx, competition_id: str, entry_ids: Sequence[str], by: Actor) -> None:
    competition = tx.lock(Competition, competition_id)
    entries = _selected(tx, competition, entry_ids)
    for entry in entries:
        note(tx, entry.event_id, by, Action.deleted_entry, name=entry.name)
    remove(tx, competition, entries)


def remove(tx: Tx, competition: Competition, entries: Sequence[Entry]) -> None:
    """The caller holds the competition's lock, and writes the history."""
    if drawn := in_the_draw(tx, competition, entries):
        raise NotNow(
            _("%(name)s is in the draw, so it cannot be deleted. Withdraw it instead.", name=drawn[0].name)
        )
    players = [member.player_id for entry in entries for member in entry.members]
    for batch in batches([entry.id for entry in entries]):
        _check_nothing_is_held(tx, batch)
        tx.execute(delete(Entry).where(Entry.id.in_(batch)).execution_options(synchronize_session=False))
    forget_unused(tx, players)
    tell_apart(tx, competition.id)
    fill_places(tx, competition)


def _check_nothing_is_held(tx: Tx, entry_ids: Sequence[str]) -> None:
    names = select(Entry.name).where(Entry.id.in_(entry_ids)).limit(1)
    if name := tx.scalar(names.join(Share).group_by(Entry.id).having(func.sum(Share.paid) != 0)):
        raise NotNow(
            _("%(name)s has paid. Refund or reverse that first, or withdraw the entry instead.", name=name)
        )
    if name := tx.scalar(names.join(PaymentClaim).where(PaymentClaim.status == "open")):
        raise NotNow(
            _("%(name)s says that it has paid. Settle that claim on the Fees page first.", name=name)
        )


def check_in(tx: Tx, entry_id: str, present: bool, by: Actor) -> Entry:
    entry = lock_entry(tx, entry_id)
    if present and entry.left_at is not None:
        raise NotNow(_("%(name)s has left the competition. Reinstate it first.", name=entry.name))
    if present != (entry.checked_in_at is not None):
        entry.checked_in_at = tx.now if present else None
        action = Action.checked_in if present else Action.took_back_check_in
        note(tx, entry.event_id, by, action, name=entry.name)
    return entry


def revoke_link(tx: Tx, entry_id: str, by: Actor) -> Entry:
    entry = lock_entry(tx, entry_id)
    renew_links(tx, [entry])
    note(tx, entry.event_id, by, Action.replaced_link, name=entry.name)
    return entry


def mark_out(tx: Tx, entry: Entry, status: Literal["withdrawn", "disqualified", "declined"]) -> None:
    """The caller holds the competition's lock, and settles the entry's matches."""
    if entry.left_at is not None:
        raise NotNow(_("%(name)s has already left the competition.", name=entry.name))
    entry.left_as, entry.status, entry.left_at = entry.status, status, tx.now
    entry.left_a_draw = bool(in_the_draw(tx, entry.competition, [entry]))
    fill_places(tx, entry.competition)


def mark_back(tx: Tx, entry: Entry) -> None:
    """Undo `mark_out`."""
    if entry.left_at is None:
        raise NotNow(_("%(name)s has not left the competition.", name=entry.name))
    for player in entry.players:
        check_free(tx, entry.competition_id, player, entry, None)
    entry.status, entry.left_as, entry.left_at = entry.left_as or "accepted", None, None
    entry.left_a_draw = False
    fill_places(tx, entry.competition)


def set_fees(tx: Tx, fees: Mapping[str, int]) -> None:
    """By entry. The caller holds the competition's lock."""
    tx.execute(update(Entry), [{"id": id, "fee": fee} for id, fee in fees.items()])
    tx.touch(*map(entry_topic, fees))


def keep_sources(tx: Tx, sources: Mapping[str, Source | None]) -> None:
    if sources:
        tx.execute(update(Entry), [{"id": id, "source": source} for id, source in sources.items()])


def _selected(tx: Tx, competition: Competition, entry_ids: Sequence[str]) -> list[Entry]:
    mine = select(Entry).filter_by(competition_id=competition.id).execution_options(populate_existing=True)
    found = [entry for batch in batches(entry_ids) for entry in tx.scalars(mine.where(Entry.id.in_(batch)))]
    if len(found) < len(set(entry_ids)):
        raise Impossible(_("One of those entries is not in %(name)s. Look again.", name=competition.name))
    return sorted(found, key=lambda entry: entry.number)
