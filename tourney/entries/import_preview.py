"""What importing a sheet would do to the event as it now stands. The preview and the import share it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct
from sqlalchemy import select

from engine.refusals import Impossible
from engine.words import _
from tourney.columns import new_id
from tourney.entries import sheets
from tourney.entries.places import check_size, sizes
from tourney.entries.schemas import DETAILS
from tourney.entries.sheets import RowRemark
from tourney.entries.tables import Entry, Import, Member, Player, name_key
from tourney.events.tables import Competition
from tourney.transaction import Tx


class LightPlayer(Struct):
    """A player who is known, or who will be. It is far lighter than a `Player`, and sheets are long."""

    id: str
    name: str
    name_key: str
    namesake: int
    club: str
    phone: str
    email: str
    code: str
    is_new: bool = False

    def marks(self) -> Iterator[Hashable]:
        if self.code:
            yield "code", self.name_key, name_key(self.code).lstrip("0")
        yield from ((self.name_key, way) for way in (self.phone, self.email) if way)

    def differs_from(self, other: "LightPlayer") -> bool:
        codes = {name_key(one.code).lstrip("0") for one in (self, other) if one.code}
        return len(codes) > 1


class ImportCategoryView(Struct):
    key: str
    name: str
    entries: int
    competition: str | None


@dataclass
class Addition:
    source: sheets.SheetEntry
    competition: Competition
    people: list[LightPlayer]
    source_key: str


@dataclass
class ImportPreview:
    additions: list[Addition] = field(default_factory=list)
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
        self.load(tx, event.organization_id, event.id)
        competitions = {competition.id: competition for competition in event.competitions}
        targets = {category.key: category.competition for category in self.preview.categories}
        for entry in sheet.reading.entries:
            if target := targets[entry.category] if entry.category else sheet.competition_id:
                self.consider(entry, competitions[target])
            else:
                self.hold(entry, _("No competition is chosen for %(name)s.", name=entry.category_name))
        self.preview.held.sort()

    def load(self, tx: Tx, organization_id: str, event_id: str) -> None:
        columns = [getattr(Player, name) for name in LightPlayer.__struct_fields__[:-1]]
        query = (
            select(*columns).filter_by(organization_id=organization_id).order_by(Player.namesake, Player.id)
        )
        people = {row.id: LightPlayer(*row) for row in tx.execute(query)}
        for person in people.values():
            self.remember(person)
        teams: dict[str, list[LightPlayer]] = defaultdict(list)
        for entry_id, player_id in tx.execute(
            select(Member.entry_id, Member.player_id).filter_by(event_id=event_id)
        ):
            teams[entry_id].append(people[player_id])
        entries = select(Entry.id, Entry.competition_id, Entry.name, Entry.source_key, Entry.left_at)
        for entry in tx.execute(entries.filter_by(event_id=event_id).order_by(Entry.number)):
            team = teams[entry.id]
            for key in (_names(person.name_key for person in team), entry.source_key or ""):
                self.entered[entry.competition_id, key][entry.id] = team
            for person in team:
                self.in_event[person.name_key][person.id] = person
                if entry.left_at is None:
                    self.playing[entry.competition_id, person.id] = entry.name

    def remember(self, person: LightPlayer) -> None:
        self.namesakes[person.name_key] = max(self.namesakes[person.name_key], person.namesake)
        for mark in person.marks():
            self.by_mark.setdefault(mark, person)

    def hold(self, entry: sheets.SheetEntry, reason: str) -> None:
        self.preview.held += [RowRemark(row, reason) for row in entry.rows]

    def consider(self, entry: sheets.SheetEntry, competition: Competition) -> None:
        written = [
            LightPlayer(
                new_id(),
                p.name,
                name_key(p.name),
                0,
                p.club or "",
                p.phone or "",
                p.email or "",
                p.id or "",
                True,
            )
            for p in entry.players
        ]
        key = _names(person.name_key for person in written)
        if self.is_entered(competition.id, key, written):
            reason = _("%(name)s is already entered.", name=entry.title)
            self.preview.already += [RowRemark(row, reason) for row in entry.rows]
            return
        try:
            check_size(competition, len(written))
        except Impossible as refusal:
            self.hold(entry, refusal.message)
            return
        people = [self.recognise(person, entry.rows[0], competition.id) for person in written]
        if len({person.id for person in people}) < len(people):
            self.hold(entry, _("It names one person twice. Correct one of the names."))
            return
        for person in people:
            if (
                entry.status not in ("withdrawn", "disqualified")
                and (competition.id, person.id) in self.playing
            ):
                team = self.playing[competition.id, person.id]
                self.hold(entry, _("%(player)s already plays in %(team)s.", player=person.name, team=team))
                return
        for person, given in zip(people, written, strict=True):
            self.admit(person, given)
            self.by_mark[entry.rows[0], person.name_key] = person
            if entry.status not in ("withdrawn", "disqualified"):
                self.playing[competition.id, person.id] = entry.title
        self.preview.additions.append(Addition(entry, competition, people, key))

    def is_entered(self, competition_id: str, key: str, written: list[LightPlayer]) -> bool:
        """Each entry answers for one row only, so that a namesake in the next row is still added."""
        candidates = self.entered.get((competition_id, key), {})
        for entry_id, team in candidates.items():
            one, other = team[0], written[0]
            phones = {one.phone, other.phone} - {""}
            is_namesake = len(written) == 1 and (one.differs_from(other) or len(phones) > 1)
            edited = len(candidates) == 1 and one.name_key != other.name_key
            if entry_id not in self.matched and (edited or not is_namesake):
                self.matched.add(entry_id)
                del candidates[entry_id]
                return True
        return False

    def recognise(self, written: LightPlayer, row: int, competition_id: str) -> LightPlayer:
        # One row that enters two categories names the same people in both.
        for mark in (*written.marks(), (row, written.name_key)):
            if (known := self.by_mark.get(mark)) and not known.differs_from(written):
                return known
        alike = self.in_event.get(written.name_key, {})
        if len(alike) == 1:
            [known] = alike.values()
            if (competition_id, known.id) not in self.playing and not known.differs_from(written):
                self.preview.same_names += 1
                return known if self.match_names else written
        return written

    def admit(self, person: LightPlayer, given: LightPlayer) -> None:
        if person is given:
            person.namesake = self.namesakes[person.name_key] + 1
            self.in_event[person.name_key][person.id] = person
        else:
            self.preview.recognised += not person.is_new
            for detail in DETAILS:
                if (value := getattr(given, detail)) and not getattr(person, detail):
                    setattr(person, detail, value)
                    if not person.is_new:
                        self.preview.filled.append((person.id, detail, value))
        self.remember(person)
