"""What importing a sheet would do to the event as it now stands. The preview and the import share it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct
from sqlalchemy import select

from engine.refusals import Impossible
from engine.words import _
from tourney.entries import sheets
from tourney.entries.places import check_size, sizes
from tourney.entries.recognition import LightPlayer, codes_differ, marks_of
from tourney.entries.schemas import DETAILS
from tourney.entries.sheets import RowRemark
from tourney.entries.tables import LEFT, Entry, Import, Member, Player, name_key
from tourney.events.tables import Competition
from tourney.storage.columns import new_id
from tourney.storage.transaction import Tx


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
    source_key: str


@dataclass
class ImportPreview:
    additions: list[Addition] = field(default_factory=list)
    new_players: dict[str, LightPlayer] = field(default_factory=dict)
    held: list[RowRemark] = field(default_factory=list)
    already: list[RowRemark] = field(default_factory=list)
    categories: list[ImportCategoryView] = field(default_factory=list)
    filled: list[tuple[str, str, str]] = field(default_factory=list)
    recognised: int = 0
    same_names: int = 0
    """Players whose name, and nothing more, is that of one player in another of the event's competitions."""


def preview_import(tx: Tx, sheet: Import) -> ImportPreview:
    return _Previewer(tx, sheet).preview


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


def _as_written(player: sheets.SheetPlayer) -> LightPlayer:
    return LightPlayer(
        id=new_id(),
        name=player.name,
        name_key=name_key(player.name),
        club=player.club or "",
        phone=player.phone or "",
        email=player.email or "",
        code=player.id or "",
    )


def _names(keys: Iterator[str]) -> str:
    return "|".join(sorted(keys))


class _Previewer:
    def __init__(self, tx: Tx, sheet: Import) -> None:
        event = sheet.competition.event
        self.match_names = sheet.match_names
        self.preview = ImportPreview(held=list(sheet.reading.held), categories=_targets(sheet))
        self.by_mark: dict[Hashable, LightPlayer] = {}
        self.namesakes: Counter[str] = Counter()
        self.in_event: dict[str, dict[str, LightPlayer]] = defaultdict(dict)
        self.playing: dict[tuple[str, str], str] = {}
        self.entered: dict[tuple[str, str], dict[str, list[LightPlayer]]] = defaultdict(dict)
        self.matched: set[str] = set()
        self.load(tx, event.player_pool, event.id)
        competitions = {competition.id: competition for competition in event.competitions}
        targets = {category.key: category.competition for category in self.preview.categories}
        for entry in sheet.reading.entries:
            if target := targets[entry.category] if entry.category else sheet.competition_id:
                self.consider(entry, competitions[target])
            else:
                self.hold(entry, _("No competition is chosen for %(name)s.", name=entry.category_name))
        self.preview.held.sort()

    def load(self, tx: Tx, pool: dict[str, str | None], event_id: str) -> None:
        columns = [getattr(Player, name) for name in LightPlayer.__struct_fields__]
        query = select(*columns).filter_by(**pool).order_by(Player.namesake, Player.id)
        players = {row.id: LightPlayer(**row._mapping) for row in tx.execute(query)}
        for player in players.values():
            self.remember(player)
        teams: dict[str, list[LightPlayer]] = defaultdict(list)
        for entry_id, player_id in tx.execute(
            select(Member.entry_id, Member.player_id).filter_by(event_id=event_id)
        ):
            teams[entry_id].append(players[player_id])
        entries = select(Entry.id, Entry.competition_id, Entry.name, Entry.source_key, Entry.left_at)
        for entry in tx.execute(entries.filter_by(event_id=event_id).order_by(Entry.number)):
            team = teams[entry.id]
            for key in (_names(player.name_key for player in team), entry.source_key or ""):
                self.entered[entry.competition_id, key][entry.id] = team
            for player in team:
                self.in_event[player.name_key][player.id] = player
                if entry.left_at is None:
                    self.playing[entry.competition_id, player.id] = entry.name

    def remember(self, player: LightPlayer) -> None:
        self.namesakes[player.name_key] = max(self.namesakes[player.name_key], player.namesake)
        for mark in marks_of(player):
            self.by_mark.setdefault(mark, player)

    def hold(self, entry: sheets.SheetEntry, reason: str) -> None:
        self.preview.held += [RowRemark(row, reason) for row in entry.rows]

    def consider(self, entry: sheets.SheetEntry, competition: Competition) -> None:
        written = [_as_written(player) for player in entry.players]
        key = _names(player.name_key for player in written)
        if self.is_entered(competition.id, key, written):
            reason = _("%(name)s is already entered.", name=entry.title)
            self.preview.already += [RowRemark(row, reason) for row in entry.rows]
            return
        try:
            check_size(competition, len(written))
        except Impossible as refusal:
            self.hold(entry, refusal.message)
            return
        players = [self.recognise(player, entry.rows[0], competition.id) for player in written]
        if len({player.id for player in players}) < len(players):
            self.hold(entry, _("It names one person twice. Correct one of the names."))
            return
        for player in players:
            if entry.status not in LEFT and (competition.id, player.id) in self.playing:
                team = self.playing[competition.id, player.id]
                self.hold(entry, _("%(player)s already plays in %(team)s.", player=player.name, team=team))
                return
        for player, given in zip(players, written, strict=True):
            self.admit(player, given)
            self.by_mark[entry.rows[0], player.name_key] = player
            if entry.status not in LEFT:
                self.playing[competition.id, player.id] = entry.title
        self.preview.additions.append(Addition(entry, competition, players, key))

    def is_entered(self, competition_id: str, key: str, written: list[LightPlayer]) -> bool:
        """Each entry answers for one row only, so that a namesake in the next row is still added."""
        candidates = self.entered.get((competition_id, key), {})
        for entry_id, team in candidates.items():
            one, other = team[0], written[0]
            phones = {one.phone, other.phone} - {""}
            is_namesake = len(written) == 1 and (codes_differ(one, other) or len(phones) > 1)
            edited = len(candidates) == 1 and one.name_key != other.name_key
            if entry_id not in self.matched and (edited or not is_namesake):
                self.matched.add(entry_id)
                del candidates[entry_id]
                return True
        return False

    def recognise(self, written: LightPlayer, row: int, competition_id: str) -> LightPlayer:
        # One row that enters two categories names the same people in both.
        for mark in (*marks_of(written), (row, written.name_key)):
            if (known := self.by_mark.get(mark)) and not codes_differ(known, written):
                return known
        alike = self.in_event.get(written.name_key, {})
        if len(alike) == 1:
            [known] = alike.values()
            if (competition_id, known.id) not in self.playing and not codes_differ(known, written):
                self.preview.same_names += 1
                return known if self.match_names else written
        return written

    def admit(self, player: LightPlayer, given: LightPlayer) -> None:
        if player is given:
            player.namesake = self.namesakes[player.name_key] + 1
            self.in_event[player.name_key][player.id] = player
            self.preview.new_players[player.id] = player
        else:
            is_known = player.id not in self.preview.new_players
            self.preview.recognised += is_known
            for detail in DETAILS:
                if (value := getattr(given, detail)) and not getattr(player, detail):
                    setattr(player, detail, value)
                    if is_known:
                        self.preview.filled.append((player.id, detail, value))
        self.remember(player)
