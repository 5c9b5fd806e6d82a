"""Adding and changing entries, and where they stand."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET
from sqlalchemy import delete, func, select

from engine.refusals import Impossible, NotNow
from engine.words import N_, _, listed
from tourney.access.actors import Actor
from tourney.access.history import note
from tourney.columns import Base
from tourney.entries import hooks
from tourney.entries.names import free_name
from tourney.entries.people import find_player, forget_unused
from tourney.entries.places import STATUS_WORDS, check_size, fill_places, is_drawn
from tourney.entries.schemas import MOST_ENTRIES, EntryChanges, NewEntry, NewPlayer, NewSubstitution, Seeds
from tourney.entries.tables import UNPLACED, Entry, Member, Player, Status, Substitution, name_key
from tourney.events.tables import Competition
from tourney.live.topics import event_topic
from tourney.transaction import Tx, batches


def entries_of(tx: Tx, competition_id: str) -> list[Entry]:
    return list(
        tx.scalars(select(Entry).where(Entry.competition_id == competition_id).order_by(Entry.number))
    )


def lock_entry(tx: Tx, entry_id: str) -> Entry:
    """An entry is guarded by its competition's lock."""
    tx.lock(Competition, tx.find(Entry, entry_id).competition_id)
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
    """With `recognise`, a name with the phone, email or code of a known player means that player."""
    competition = tx.lock(Competition, competition_id)
    players = _line_up(tx, competition, new.players, None, by, recognise=recognise)
    entry = Entry(
        event_id=competition.event_id,
        competition=competition,
        number=next_number(tx, competition),
        team_name=new.name and new.name.strip(),
        seed=new.seed,
        status=status,
        answers={label: answer for label, answer in new.answers.items() if answer},
        created_at=tx.now,
    )
    _seat(entry, players)
    rename(tx, entry)
    note(tx, entry.event_id, by, N_("Entered %(name)s."), name=entry.name)
    tx.insert(entry)
    if any(player.id and player.name for player in new.players):
        refresh_entries_of(tx, players)
    return entry


def change_entry(tx: Tx, entry_id: str, change: EntryChanges, by: Actor) -> Entry:
    entry = lock_entry(tx, entry_id)
    name, before = entry.name, entry.players
    names = listed([player.name for player in before])
    if change.status is not UNSET:
        _set_status(tx, entry, change.status, by)
    if change.players is not UNSET:
        players = _line_up(tx, entry.competition, change.players, entry, by, recognise=True)
        gone = [player for player in before if player not in players]
        if gone and in_the_draw(tx, entry.competition, [entry]):
            message = _("%(name)s is in the draw. Replace a player with a substitution.", name=entry.name)
            raise NotNow(message, "players")
        _seat(entry, players)
        forget_unused(tx, [player.id for player in gone])
    if change.name is not UNSET:
        entry.team_name = change.name and change.name.strip()
    if change.seed is not UNSET:
        entry.seed = change.seed
    if change.answers is not UNSET:
        entry.answers = {label: answer for label, answer in change.answers.items() if answer}
    refresh_entries_of(tx, entry.players)
    if names != (now := listed([player.name for player in entry.players])):
        sentence = N_("Changed the players of %(name)s from %(old)s to %(new)s.")
        note(tx, entry.event_id, by, sentence, name=entry.name, old=names, new=now)
    elif name != entry.name:
        note(tx, entry.event_id, by, N_("Renamed %(old)s to %(new)s."), old=name, new=entry.name)
    elif change.given().keys() - {"status"}:
        note(tx, entry.event_id, by, N_("Changed the details of %(name)s."), name=entry.name)
    return entry


def accept_entries(tx: Tx, competition_id: str, entry_ids: Sequence[str], by: Actor) -> None:
    for entry in _selected(tx, tx.lock(Competition, competition_id), entry_ids):
        _set_status(tx, entry, "accepted", by)


def _set_status(tx: Tx, entry: Entry, status: Status, by: Actor) -> None:
    if status == entry.status:
        return
    if entry.left_at is not None:
        raise NotNow(_("%(name)s has left the competition. Reinstate it first.", name=entry.name), "status")
    if status != "accepted" and in_the_draw(tx, entry.competition, [entry]):
        raise NotNow(_("%(name)s is in the draw. Withdraw it instead.", name=entry.name), "status")
    entry.status = status
    note(
        tx,
        entry.event_id,
        by,
        N_("Set %(name)s to “%(status)s”."),
        name=entry.name,
        status=_(STATUS_WORDS[status]),
    )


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
    note(tx, competition.event_id, by, N_("Set the seeds of %(name)s."), name=competition.name)


def delete_entries(tx: Tx, competition_id: str, entry_ids: Sequence[str], by: Actor) -> None:
    competition = tx.lock(Competition, competition_id)
    entries = _selected(tx, competition, entry_ids)
    for entry in entries:
        note(tx, entry.event_id, by, N_("Deleted the entry %(name)s."), name=entry.name)
    remove(tx, competition, entries)


def remove(tx: Tx, competition: Competition, entries: Sequence[Entry]) -> None:
    """The caller holds the competition's lock, and writes the history."""
    if drawn := in_the_draw(tx, competition, entries):
        raise NotNow(
            _("%(name)s is in the draw, so it cannot be deleted. Withdraw it instead.", name=drawn[0].name)
        )
    players = [member.player_id for entry in entries for member in entry.members]
    for batch in batches([entry.id for entry in entries]):
        for hook in hooks.ON_DELETE:
            hook(tx, batch)
        tx.execute(delete(Entry).where(Entry.id.in_(batch)).execution_options(synchronize_session=False))
    forget_unused(tx, players)
    fill_places(tx, competition)


def in_the_draw(tx: Tx, competition: Competition, entries: Sequence[Entry]) -> list[Entry]:
    """Those that have a seat in a match, or that were there for the draw and may be resting."""
    if not is_drawn(competition):
        return []
    drawn_at = min(stage.drawn_at for stage in competition.stages if stage.drawn_at)
    sides = Base.metadata.tables["sides"]
    seated = set(tx.scalars(select(sides.c.entry_id).where(sides.c.event_id == competition.event_id)))
    return [
        entry
        for entry in entries
        if entry.id in seated or (entry.created_at <= drawn_at and entry.status not in UNPLACED)
    ]


def substitute(tx: Tx, entry_id: str, new: NewSubstitution, by: Actor) -> Substitution:
    entry = lock_entry(tx, entry_id)
    member = next((member for member in entry.members if member.player_id == new.leaving), None)
    if member is None:
        raise Impossible(_("That player is not in %(name)s. Choose one who is.", name=entry.name), "leaving")
    leaving = member.player
    joining = find_player(tx, entry.competition.event, new.joining, "joining.", by, recognise=True)
    _check_free(tx, entry.competition_id, joining, None, "joining.name")
    member.player = joining
    made = Substitution(
        event_id=entry.event_id,
        entry_id=entry.id,
        leaving=leaving,
        joining=joining,
        reason=new.reason,
        at=tx.now,
    )
    sentence = N_("%(joining)s replaced %(leaving)s in %(name)s.")
    note(tx, entry.event_id, by, sentence, joining=joining.name, leaving=leaving.name, name=entry.name)
    tx.insert(made)
    refresh_entries_of(tx, [joining])
    return made


def substitutions_of(tx: Tx, entry_id: str) -> list[Substitution]:
    return list(tx.scalars(select(Substitution).filter_by(entry_id=entry_id).order_by(Substitution.at)))


def check_in(tx: Tx, entry_id: str, present: bool, by: Actor) -> Entry:
    entry = lock_entry(tx, entry_id)
    if present and entry.left_at is not None:
        raise NotNow(_("%(name)s has left the competition. Reinstate it first.", name=entry.name))
    if present != (entry.checked_in_at is not None):
        entry.checked_in_at = tx.now if present else None
        sentence = N_("Checked in %(name)s.") if present else N_("Took back the check-in of %(name)s.")
        note(tx, entry.event_id, by, sentence, name=entry.name)
    return entry


def revoke_link(tx: Tx, entry_id: str, by: Actor) -> Entry:
    entry = lock_entry(tx, entry_id)
    entry.link_counter += 1
    entry.source_key = entry.source_key if entry.import_id else None  # Or its form would fetch the new link.
    note(tx, entry.event_id, by, N_("Replaced the private link of %(name)s."), name=entry.name)
    return entry


def mark_out(tx: Tx, entry: Entry, status: Literal["withdrawn", "disqualified"]) -> None:
    """The caller holds the competition's lock, and settles the entry's matches."""
    if entry.left_at is not None:
        raise NotNow(_("%(name)s has already left the competition.", name=entry.name))
    entry.status, entry.left_at = status, tx.now
    fill_places(tx, entry.competition)


def mark_back(tx: Tx, entry: Entry) -> None:
    """Undo `mark_out`."""
    if entry.left_at is None:
        raise NotNow(_("%(name)s has not left the competition.", name=entry.name))
    for player in entry.players:
        _check_free(tx, entry.competition_id, player, entry, None)
    entry.status, entry.left_at = "accepted", None


def rename(tx: Tx, entry: Entry) -> None:
    """Bring the name that is shown in line with the title."""
    title = entry.title
    key = name_key(title)
    others = select(Entry.name).where(Entry.competition_id == entry.competition.id, Entry.name_key == key)
    with tx.no_autoflush:
        taken = {name_key(name) for name in tx.scalars(others.where(Entry.number != entry.number))}
    if key != entry.name_key or not entry.name.startswith(title) or not taken:
        lone = len(entry.players) == 1 and entry.players[0].name_key == key
        entry.name, entry.name_key = free_name(title, taken, entry.players[0].namesake if lone else 1), key


def refresh_entries_of(tx: Tx, players: Sequence[Player]) -> None:
    """A player's name shows in every entry that they are in, whatever the event."""
    theirs = select(Member.entry_id).where(Member.player_id.in_([player.id for player in players]))
    for entry in tx.scalars(select(Entry).where(Entry.id.in_(theirs)).order_by(Entry.id)).all():
        rename(tx, entry)
        tx.touch(event_topic(entry.event_id))


def _selected(tx: Tx, competition: Competition, entry_ids: Sequence[str]) -> list[Entry]:
    mine = select(Entry).filter_by(competition_id=competition.id).execution_options(populate_existing=True)
    found = [entry for batch in batches(entry_ids) for entry in tx.scalars(mine.where(Entry.id.in_(batch)))]
    if len(found) < len(set(entry_ids)):
        raise Impossible(_("One of those entries is not in %(name)s. Look again.", name=competition.name))
    return sorted(found, key=lambda entry: entry.number)


def _line_up(
    tx: Tx,
    competition: Competition,
    given: Sequence[NewPlayer],
    entry: Entry | None,
    by: Actor,
    *,
    recognise: bool,
) -> list[Player]:
    check_size(competition, len(given))
    players: list[Player] = []
    for place, one in enumerate(given):
        field = f"players.{place}."
        player = find_player(tx, competition.event, one, field, by, recognise=recognise)
        if player in players:
            raise Impossible(
                _("%(name)s is in this entry twice. Name someone else.", name=player.name), field + "name"
            )
        if (one.id or recognise) and not (entry and player in entry.players):
            _check_free(tx, competition.id, player, entry, field + "name")
        players.append(player)
    return players


def _check_free(tx: Tx, competition_id: str, player: Player, but: Entry | None, field: str | None) -> None:
    playing = select(Entry).join(Member).where(Member.player_id == player.id, Entry.left_at.is_(None))
    for other in tx.scalars(playing.where(Entry.competition_id == competition_id)):
        if other is not but:
            message = _(
                "%(player)s is already entered, in %(team)s. The desk can change that entry.",
                player=player.name,
                team=other.name,
            )
            raise NotNow(message, field)


def _seat(entry: Entry, players: Sequence[Player]) -> None:
    if list(players) != entry.players:
        entry.members = [
            Member(event_id=entry.event_id, player=player, number=number)
            for number, player in enumerate(players)
        ]
