"""What importing a sheet would do to the event as it now stands. The preview and the import share it."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field, fields
from functools import cache, partial
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import func, select

from engine.refusals import Impossible
from engine.words import _
from tourney.entries import sheets
from tourney.entries.eligibility import counted_as, teams_in, unranked_because, why_not
from tourney.entries.places import check_size, sizes, too_many
from tourney.entries.recognition import (
    are_told_apart,
    codes_differ,
    marks_of,
    news_of,
    plays_elsewhere,
    tells_nothing,
)
from tourney.entries.schemas import DETAILS
from tourney.entries.sheets import RowRemark
from tourney.entries.tables import LEFT, Change, Entry, Filled, Import, LightPlayer, Member, Player
from tourney.events.tables import Competition, Event
from tourney.imports.differences import differences, needs_an_organizer
from tourney.imports.matching import Entered, Row, match_rows, written
from tourney.imports.payments import payment_of, says_more, unreported
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx
from tourney.text.money import format_money
from tourney.web.actor import Actor

_MOST_NAMESAKES = 50
"""A name that more players than this share is a placeholder, and says nothing about any."""


class ImportCategoryView(Struct):
    key: str
    name: str
    entries: int
    competition: str | None


@dataclass
class Addition:
    source: sheets.SheetEntry
    competition: Competition
    players: list[LightPlayer]


@dataclass
class Update:
    """A row that is already entered. It may have no changes."""

    row: Row
    entry: Entered
    changes: list[Change]


@dataclass
class ImportPreview:
    additions: list[Addition] = field(default_factory=list)
    new_players: dict[str, LightPlayer] = field(default_factory=dict)
    held: list[RowRemark] = field(default_factory=list)
    warnings: list[RowRemark] = field(default_factory=list)
    updates: list[Update] = field(default_factory=list)
    gone: list[Entered] = field(default_factory=list)
    """Entries that came from this sheet, and whose rows have left it."""
    notes: list[str] = field(default_factory=list)
    categories: list[ImportCategoryView] = field(default_factory=list)
    filled: list[Filled] = field(default_factory=list)
    recognised: int = 0
    same_names: list[str] = field(default_factory=list)
    """Players whose name, and nothing more, is that of one player in another of the event's competitions."""

    @property
    def already(self) -> list[RowRemark]:
        return [
            RowRemark(row, _("%(name)s is already entered.", name=update.entry.name))
            for update in self.updates
            if not update.changes
            for row in update.row.entry.rows
        ]

    @property
    def sheets(self) -> Counter[str]:
        """The earlier sheets that its rows are known from."""
        return Counter(update.entry.source.sheet for update in self.updates if update.entry.source)


def preview_import(tx: Tx, sheet: Import, by: Actor) -> ImportPreview:
    return _Previewer(tx, sheet, by).preview


def _targets(sheet: Import) -> list[ImportCategoryView]:
    """A category goes to the competition of its name. Failing that, the only one that fits comes here."""
    entries = [entry for entry in sheet.reading.entries if entry.category]
    counts = Counter(entry.category or "" for entry in entries)
    samples = {entry.category or "": entry for entry in entries}
    competitions = sheet.competition.event.competitions
    named = {kind.key: one.id for one in competitions for kind in sheets.read_categories(one.name)}
    fewest, most = sizes(sheet.competition)
    fitting = [key for key, entry in samples.items() if fewest <= len(entry.players) <= most]
    if len(fitting) == 1:
        named.setdefault(fitting[0], sheet.competition_id)
    existing = {competition.id for competition in competitions}
    targets = []
    for key, count in counts.items():
        target = sheet.targets.get(key, named.get(key))
        name = samples[key].category_name or key
        targets.append(ImportCategoryView(key, name, count, target if target in existing else None))
    return targets


class _Previewer:
    def __init__(self, tx: Tx, sheet: Import, by: Actor) -> None:
        event = sheet.competition.event
        self.match_names, self.organizes = sheet.match_names, by.has_role(event.id, "organizer")
        self.preview = ImportPreview(held=list(sheet.reading.held), categories=_targets(sheet))
        self.by_mark: dict[Hashable, LightPlayer] = {}
        self.namesakes: Counter[str] = Counter()
        self.in_event: dict[str, dict[str, LightPlayer]] = defaultdict(dict)
        self.playing: dict[tuple[str, str], str] = {}
        self.entered: dict[str, list[Entered]] = defaultdict(list)
        self.elsewhere: set[str] = set()
        self.arriving: dict[tuple[str, str], list[LightPlayer]] = defaultdict(list)
        self.teams = cache(partial(teams_in, tx))
        self.load(tx, event, by)
        rows: dict[str, list[Row]] = defaultdict(list)
        in_order: list[tuple[Row, Competition]] = []
        targets = {category.key: category.competition for category in self.preview.categories}
        for entry in sheet.reading.entries:
            if target := targets[entry.category] if entry.category else sheet.competition_id:
                rows[target].append(Row(entry, [written(player, new_id()) for player in entry.players]))
                in_order.append((rows[target][-1], tx.find(Competition, target)))
            else:
                self.hold(entry, _("No competition is chosen for %(name)s.", name=entry.category_name))
        for target, own in rows.items():
            match_rows(own, self.entered[target])
            for player in (player for row in own if not row.entered for player in row.players):
                self.arriving[target, player.name_key].append(player)
        updates = [self.update_of(row, row.entered) for row, _competition in in_order if row.entered]
        for update in updates:
            self.consider_update(update, tx.find(Competition, update.entry.competition_id))
        for row, competition in in_order:
            if row.entered is None:
                self.consider(row, competition)
        self.preview.held.sort()
        self.find_payments(tx, event)
        self.find_gone(rows, sheet.reading.held_words)
        self.take_notes(tx, sheet)

    def load(self, tx: Tx, event: Event, by: Actor) -> None:
        real_name = func.coalesce(func.nullif(Player.private_name, ""), Player.name).label("name")
        columns = [
            real_name if name == "name" else getattr(Player, name) for name in LightPlayer.__struct_fields__
        ]
        query = (
            select(*columns)
            .select_from(Player)
            .filter_by(**event.player_pool)
            .order_by(Player.namesake, Player.id)
        )
        players = {row.id: LightPlayer(**row._mapping) for row in tx.execute(query)}
        self.elsewhere = set(tx.scalars(query.with_only_columns(Player.id).where(plays_elsewhere(event, by))))
        teams: dict[str, list[LightPlayer]] = defaultdict(list)
        members = select(Member.entry_id, Member.player_id).filter_by(event_id=event.id)
        for entry_id, player_id in tx.execute(members.order_by(Member.number)):
            teams[entry_id].append(players[player_id])
        for player in chain(*teams.values(), players.values()):
            self.remember(player)
        entries = select(*(getattr(Entry, one.name) for one in fields(Entered)[:-1]))
        for row in tx.execute(entries.filter_by(event_id=event.id).order_by(Entry.number)):
            entry = Entered(**row._mapping, players=teams[row.id])
            self.entered[entry.competition_id].append(entry)
            for player in entry.players:
                self.in_event[player.name_key][player.id] = player
                if entry.status not in LEFT:
                    self.playing[entry.competition_id, player.id] = entry.name

    def remember(self, player: LightPlayer) -> None:
        self.namesakes[player.name_key] = max(self.namesakes[player.name_key], player.namesake)
        for mark in marks_of(player):
            self.by_mark.setdefault(mark, player)

    def hold(self, entry: sheets.SheetEntry, reason: str) -> None:
        self.preview.held += [RowRemark(row, reason) for row in entry.rows]

    def warn(self, entry: sheets.SheetEntry, reason: str) -> None:
        self.preview.warnings.append(RowRemark(entry.rows[0], reason))

    def update_of(self, row: Row, entry: Entered) -> Update:
        changes = [
            change for change in differences(row, entry) if self.organizes or not needs_an_organizer(change)
        ]
        for change in changes:
            if change.what == "player" and change.leaving and not change.clash:
                self.playing.pop((entry.competition_id, change.leaving.id), None)
        return Update(row, entry, changes)

    def consider_update(self, update: Update, competition: Competition) -> None:
        moves = [change for change in update.changes if change.what == "player"]
        joining = [change for change in moves if change.joining]
        size = len(update.entry.players) + len(joining) - sum(bool(change.leaving) for change in moves)
        given = [change.joining for change in joining if change.joining]
        players = self.seat(update.row.entry, given, competition, size) if moves else []
        if players is not None:
            for change, player in zip(joining, players, strict=True):
                change.joining = player
            self.preview.updates.append(update)
            self.warn_of_twins(update)

    def warn_of_twins(self, update: Update) -> None:
        """A new detail may show that two who are already entered are one."""
        for change in update.changes:
            if change.what == "detail" and (player := change.leaving):
                marks = set(marks_of(replace(player, **{change.subject: change.new}))) - set(marks_of(player))
                others = (one for one in self.in_event[player.name_key].values() if one is not player)
                if any(marks & set(marks_of(one)) for one in others):
                    self.warn(update.row.entry, _listed_twice(player))

    def consider(self, row: Row, competition: Competition) -> None:
        if players := self.seat(row.entry, row.players, competition, len(row.players)):
            entry = row.entry if self.organizes else replace(row.entry, seed=None)
            self.preview.additions.append(Addition(entry, competition, players))
            for gap in unranked_because(competition, players):
                self.warn(entry, gap)

    def seat(
        self, entry: sheets.SheetEntry, given: list[LightPlayer], competition: Competition, size: int
    ) -> list[LightPlayer] | None:
        """Who these are, or None if the row must be held."""
        marked = [self.recognise(player, entry.rows[0]) for player in given]
        try:
            check_size(competition, size)
            named = [
                None if known else self.by_name(one, competition.id)
                for known, one in zip(marked, given, strict=True)
            ]
        except Impossible as refusal:
            self.hold(entry, refusal.message)
            return None
        players = [
            known or (self.match_names and same) or one
            for known, same, one in zip(marked, named, given, strict=True)
        ]
        if len({player.id for player in players}) < len(players):
            self.hold(entry, _("It names one person twice. Correct one of the names."))
            return None
        for player in players:
            if entry.status not in LEFT and (team := self.playing.get((competition.id, player.id))):
                self.hold(entry, _("%(player)s already plays in %(team)s.", player=player.name, team=team))
                return None
        if len(given) == size and entry.status not in LEFT:
            known = [
                replace(one, **{key: getattr(new, key) for key in DETAILS if getattr(new, key)})
                for one, new in zip(players, given, strict=True)
            ]
            if reason := why_not(competition, known, self.teams(competition)):
                self.hold(entry, reason)
                return None
            self.teams(competition).update(counted_as(known))
        self.preview.same_names += [player.name for player in named if player]
        for player, as_given in zip(players, given, strict=True):
            if player is as_given and self.free_namesakes(player, competition.id):
                self.warn(entry, _kept_apart(player))
            self.admit(player, as_given)
            self.by_mark[entry.rows[0], player.name_key] = player
            if entry.status not in LEFT:
                self.playing[competition.id, player.id] = entry.title
        return players

    def find_payments(self, tx: Tx, event: Event) -> None:
        updates = {
            one.entry.id: one
            for one in self.preview.updates
            if says_more(one.row.entry, one.entry.source.row if one.entry.source else None)
        }
        paid = [payment_of(one.row.entry, id, event.currency_digits, False) for id, one in updates.items()]
        for payment in unreported(tx, event.id, paid):
            [id], more = payment.entry_ids, format_money(payment.amount or 0, event.money)
            updates[id].changes.append(Change(f"{id}-paid", "payment", _("Paid"), "", more))

    def find_gone(self, rows: dict[str, list[Row]], held_words: list[str]) -> None:
        found = {row.entered.id for own in rows.values() for row in own if row.entered}
        sheets, held = self.preview.sheets, f" {' | '.join(held_words)} "
        for entry in chain.from_iterable(self.entered[target] for target in rows):
            is_missing = entry.source and entry.source.sheet in sheets and entry.id not in found
            if (
                is_missing
                and entry.status not in LEFT
                and not any(f" {one.name_key} " in held for one in entry.as_written)
            ):
                self.preview.gone.append(entry)

    def take_notes(self, tx: Tx, sheet: Import) -> None:
        placed = (one for one in self.preview.additions if one.source.status in (None, "accepted", "pending"))
        for competition, count in Counter(addition.competition for addition in placed).items():
            if over := too_many(tx, competition, count):
                self.preview.notes.append(f"{competition.name}: {over}")
        if not self.organizes and any(row.seed or row.status in LEFT for row in sheet.reading.entries):
            self.preview.notes.append(
                _("Only an organizer's import sets seeds, or withdraws an entry that is in.")
            )

    def recognise(self, written: LightPlayer, row: int) -> LightPlayer | None:
        # One row that enters two categories names the same people in both.
        for mark in (*marks_of(written), (row, written.name_key)):
            known = self.by_mark.get(mark)
            if known and not codes_differ(known, written):
                is_hidden = known.id in self.elsewhere and known.id not in self.in_event[known.name_key]
                if not is_hidden or tells_nothing(known, written):
                    return known
        return None

    def free_namesakes(self, written: LightPlayer, competition_id: str) -> list[LightPlayer]:
        """The event's players of this name who are not in the competition."""
        alike = self.in_event[written.name_key].values()
        if len(alike) > _MOST_NAMESAKES:
            return []
        return [one for one in alike if (competition_id, one.id) not in self.playing]

    def by_name(self, written: LightPlayer, competition_id: str) -> LightPlayer | None:
        """The one player of the event whom this name can mean. If it could go two ways, it is refused."""
        free = [
            one for one in self.free_namesakes(written, competition_id) if not are_told_apart(one, written)
        ]
        if not free:
            return None
        others = [one for one in self.arriving[competition_id, written.name_key] if one is not written]
        others = others[:_MOST_NAMESAKES]
        claimed = {mark for one in others for mark in marks_of(one)}
        free = [one for one in free if claimed.isdisjoint(marks_of(one))]
        is_unsure = len(free) > 1 or any(not are_told_apart(one, other) for one in free for other in others)
        if is_unsure and self.match_names:
            raise Impossible(
                _(
                    "More than one player is called %(name)s, and nothing says which this is. "
                    "Add a phone, an ID or a club, or enter them by hand.",
                    name=written.name,
                )
            )
        return free[0] if free else None

    def admit(self, player: LightPlayer, given: LightPlayer) -> None:
        if player is given:
            player.namesake = self.namesakes[player.name_key] + 1
            self.preview.new_players[player.id] = player
        else:
            is_known = player.id not in self.preview.new_players
            self.preview.recognised += is_known
            news = news_of(player, given, is_here=player.id in self.in_event[player.name_key])
            for detail, value in () if player.id in self.elsewhere else news.items():
                if is_known:
                    self.preview.filled.append((player.id, detail, value, getattr(player, detail)))
                setattr(player, detail, value)
        self.in_event[player.name_key][player.id] = player
        self.remember(player)


def _kept_apart(player: LightPlayer) -> str:
    return _(
        "Another %(name)s is in this event, and they are kept as two people. "
        "If they are one, merge them under Players.",
        name=player.name,
    )


def _listed_twice(player: LightPlayer) -> str:
    return _(
        "%(name)s is listed twice in this event with the same details. Merge the two under Players.",
        name=player.name,
    )
