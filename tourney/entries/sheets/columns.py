"""Decides what each column holds and whose it is, from its header, its neighbours and its cells."""

from collections import Counter
from collections.abc import Callable

from engine.refusals import Impossible
from engine.words import _
from tourney.entries.sheets.categories import is_category, size_named
from tourney.entries.sheets.cells import (
    EMAIL,
    fold,
    id_key,
    is_nothing,
    is_phone,
    is_yes,
    one_line,
    read_amount,
    read_moments,
    split_names,
)
from tourney.entries.sheets.files import Rows
from tourney.entries.sheets.headers import Hint, understand
from tourney.entries.sheets.shapes import (
    DETAILS,
    MOST_PLAYERS,
    NAME_PARTS,
    NAMING,
    ColumnChoice,
    ColumnRole,
    SheetColumn,
)
from tourney.entries.sheets.wordings import is_about_payment, status_in

_SAMPLE = 200
_PUBLIC = (*NAMING, ColumnRole.TEAM, ColumnRole.CLUB)
_ONE_OF_EACH = (
    ColumnRole.TEAM,
    ColumnRole.TEAM_ID,
    ColumnRole.PLAYERS,
    ColumnRole.PARTNER_ID,
    ColumnRole.STATUS,
    ColumnRole.SEED,
    ColumnRole.RATING,
    ColumnRole.METHOD,
    ColumnRole.REFERENCE,
    ColumnRole.TIMESTAMP,
)


def read_columns(header: list[str], body: Rows, team_size: int | None) -> list[SheetColumn]:
    return _ColumnReader(header, body, team_size).decide()


def apply_choices(columns: list[SheetColumn], choices: dict[int, ColumnChoice]) -> None:
    for number, choice in choices.items():
        if not 1 <= number <= len(columns):
            raise Impossible(
                _(
                    "There is no column %(number)s. Choose one from 1 to %(last)s.",
                    number=number,
                    last=len(columns),
                ),
                "columns",
            )
        if choice.player is not None and not 1 <= choice.player <= MOST_PLAYERS:
            raise Impossible(_("Players are numbered from 1 to %(last)s.", last=MOST_PLAYERS), "columns")
        if choice.player is not None and not choice.role.personal:
            message = _("“%(what)s” is not one player's. Leave the player out.", what=choice.role.label)
            raise Impossible(message, "columns")
        column = columns[number - 1]
        player = (choice.player or 1) if choice.role.personal else None
        if (column.role, column.player) != (choice.role, player):
            column.role, column.player, column.why = choice.role, player, _("You chose this.")


def _mostly(values: list[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(value)) for value in values) * 2 > len(values)


def _is_text(value: str) -> bool:
    return sum(map(str.isdecimal, value)) * 4 < len(value) < 80 and "://" not in value


def _is_several(value: str) -> bool:
    return len(split_names(value, several=False)) > 1


def _is_full_name(value: str) -> bool:
    words = value.split()
    return 1 < len(words) < 5 and not any(word[0].islower() for word in words) and _is_text(value)


def _slot(hint: Hint) -> int:
    """Which player a header speaks of."""
    return hint.number or {"partner": 2, "reserve": 0}.get(hint.who, 1)


def _counts_rows(values: list[str]) -> bool:
    return [fold(value) for value in values[:3]] == ["1", "2", "3"][: len(values)]


class _ColumnReader:
    def __init__(self, header: list[str], body: Rows, team_size: int | None) -> None:
        self.team_size = team_size
        width = len(header) or max(map(len, body), default=0)
        self.body = [row for row in body if any(row) and row != header][:_SAMPLE]
        self.columns = [
            SheetColumn(number, one_line(text), understand(text).role, why=_("From its header."))
            for number, text in enumerate(header or [""] * width, 1)
        ]
        self.body = [row + [""] * (width - len(row)) for row in self.body]
        self.filled = {place for row in body for place, cell in enumerate(row, 1) if cell}

    def values(self, column: SheetColumn) -> list[str]:
        return [cell for row in self.body if not is_nothing(cell := row[column.number - 1])]

    def having(self, *roles: ColumnRole) -> list[SheetColumn]:
        return [column for column in self.columns if column.role in roles]

    def decide(self) -> list[SheetColumn]:
        for column in self.columns:
            column.samples = [one_line(value) for value in self.values(column)[:3]]
            self.check_cells(column)
        for column in self.having(*_PUBLIC, ColumnRole.STATUS):
            if not self.has_evidence(column):
                _read_as(
                    column, ColumnRole.ANSWER, _("It is not clear what it holds, so it is kept private.")
                )
        self.find_own_ids()
        self.spread_merged_header()
        if not self.having(*NAMING):
            self.guess_names()
        self.set_aside_extra_names()
        self.keep_one_of_each()
        self.number_players()
        return self.columns

    def check_cells(self, column: SheetColumn) -> None:
        values, hint = self.values(column), understand(column.header)
        if hint.misspelt and column.role is not ColumnRole.ANSWER:
            column.why = _("From its header, which seems misspelt.")
        vague = not column.header or (column.role is ColumnRole.ANSWER and not hint.ideas)
        if not column.header and column.number not in self.filled:
            _read_as(column, ColumnRole.SKIP, _("It is empty."))
        elif (vague or column.role in (ColumnRole.PHONE, ColumnRole.ID)) and _mostly(values, EMAIL.fullmatch):
            _read_as(column, ColumnRole.EMAIL, _("Its cells look like email addresses."))
        elif not column.header and _mostly(values, lambda value: any(read_moments([value]))):
            _read_as(column, ColumnRole.TIMESTAMP, _("Its cells look like dates."))
        elif (vague or self.may_be_phones(column)) and _mostly(values, is_phone):
            _read_as(column, ColumnRole.PHONE, _("Its cells look like phone numbers."))
        elif (vague or column.role is ColumnRole.STATUS) and _mostly(values, is_about_payment):
            _read_as(column, ColumnRole.PAID, _("Its cells say who has paid."))
        elif vague and _mostly(values, status_in):
            _read_as(column, ColumnRole.STATUS, _("Its cells say who is in."))
        elif vague and column.number == 1 and len(values) > 1 and _counts_rows(values):
            _read_as(column, ColumnRole.SKIP, _("Its cells are numbers, not names."))
        elif (vague or column.role is ColumnRole.TEAM) and _mostly(values, is_category):
            _read_as(column, ColumnRole.CATEGORY, _("Its cells look like categories."))
        elif column.role is ColumnRole.NAME and hint.who == "partner" and self.points_at_ids(column):
            _read_as(column, ColumnRole.PARTNER_ID, _("Its cells are IDs from another column."))
        elif self.holds_pools(column):
            _read_as(column, ColumnRole.ANSWER, _("Its cells are single letters, not team names."))
        elif column.role in NAMING and _mostly(values, lambda value: fold(value).isdecimal()):
            _read_as(column, ColumnRole.ANSWER, _("Its cells are numbers, not names."))
        elif (column.role in NAMING and values and all(map(is_yes, values))) or (
            column.role is ColumnRole.CATEGORY and _mostly(values, is_yes) and not size_named(column.header)
        ):
            _read_as(column, ColumnRole.ANSWER, _("Its cells say yes or no."))
        elif column.role is ColumnRole.ANSWER:
            column.why = _("Kept with the entry as it is written.")

    def has_evidence(self, column: SheetColumn) -> bool:
        """Whether a column is what a word of its header suggests, as "Blood group" is no group of players."""
        hint, values = understand(column.header), self.values(column)
        if column.role in NAMING and len(values) > 2 and len(set(values)) == 1 and hint.doubtful:
            return False
        if not hint.doubtful or hint.role is not column.role:
            return True
        if column.role is ColumnRole.STATUS:
            return any(map(status_in, values))
        kin = NAMING if column.role in (ColumnRole.NAME, ColumnRole.PLAYERS) else (column.role,)
        sure = [other for one in self.having(*kin) if not (other := understand(one.header)).doubtful]
        if any(_slot(other) == _slot(hint) for other in sure):
            return False
        if column.role is ColumnRole.CLUB:
            return "name" in hint.ideas or any("club" in understand(value).ideas for value in values[:20])
        if column.role is ColumnRole.TEAM:
            return hint.ideas >= {"team", "name"}
        if sure and self.rows_are_joined():
            return False
        return not sure or "name" in hint.ideas or bool(hint.number) or _mostly(values, _is_full_name)

    def rows_are_joined(self) -> bool:
        """Each row is one person, as its team's name or number comes again."""
        marks = map(self.values, self.having(ColumnRole.TEAM, ColumnRole.TEAM_ID))
        return any(len(set(values)) * 3 <= len(values) * 2 > 0 for values in marks)

    def holds_pools(self, column: SheetColumn) -> bool:
        """Group "A" is a pool, unless each row is one person and something must join them into teams."""
        if column.role is not ColumnRole.TEAM or "group" not in understand(column.header).ideas:
            return False
        joins_rows = (self.team_size or 1) > 1 and len(
            self.having(ColumnRole.NAME, ColumnRole.FIRST_NAME)
        ) == 1
        return not joins_rows and set(map(len, self.values(column))) == {1}

    def may_be_phones(self, column: SheetColumn) -> bool:
        """A bare "Partner's number" may be an ID or a phone."""
        hint = understand(column.header)
        if column.role not in (ColumnRole.ID, ColumnRole.PARTNER_ID):
            return column.role in (ColumnRole.SKIP, *NAMING)
        is_bare = bool(hint.who or hint.number) and not hint.ideas & {"id", "register"}
        return is_bare and not self.points_at_ids(column)

    def points_at_ids(self, column: SheetColumn) -> bool:
        others = [other for other in self.having(ColumnRole.ID) if other is not column]
        return any(self.holds(other, self.values(column)) for other in others)

    def holds(self, column: SheetColumn, ids: list[str]) -> bool:
        own = set(map(id_key, self.values(column)))
        return _mostly(ids, lambda value: id_key(value) in own)

    def find_own_ids(self) -> None:
        """A partner's ID may point into a column that is not called an ID, such as the serial number."""
        wanted = [value for column in self.having(ColumnRole.PARTNER_ID) for value in self.values(column)]
        if not self.having(ColumnRole.ID):
            for column in self.having(ColumnRole.SKIP, ColumnRole.ANSWER):
                if self.holds(column, wanted):
                    _read_as(column, ColumnRole.ID, _("Its cells are IDs from another column."))
                    return

    def spread_merged_header(self) -> None:
        """One header over several columns, as "Players" is in a merged cell, stands in the first of them."""
        for column in self.having(ColumnRole.PLAYERS):
            if _mostly(self.values(column), _is_several):
                continue
            for beside in self.columns[column.number :]:
                if beside.header or not _mostly(self.values(beside), _is_text):
                    break
                column.role = ColumnRole.NAME
                _read_as(beside, ColumnRole.NAME, _("From its header."))

    def guess_names(self) -> None:
        unknown = [c for c in self.having(ColumnRole.ANSWER) if not understand(c.header).ideas]
        unknown = [c for c in unknown if len(set(self.values(c))) * 2 > len(self.values(c))]
        texts = [c for c in self.having(ColumnRole.TEAM) + unknown if _mostly(self.values(c), _is_text)]
        why = _("Guessed from its cells, as no header says where the names are.")
        for column in texts:
            if _mostly(self.values(column), _is_several):
                _read_as(column, ColumnRole.PLAYERS, why)
                if column is not texts[0]:
                    _read_as(texts[0], ColumnRole.TEAM, why)
                return
        texts = [column for column in texts if column.role is ColumnRole.ANSWER]
        size = self.team_size or min(2, len(texts))
        if len(texts) > size > 1 and not self.having(ColumnRole.TEAM):
            _read_as(texts.pop(0), ColumnRole.TEAM, why)
        for column in texts[:size]:
            _read_as(column, ColumnRole.NAME, why)

    def set_aside_extra_names(self) -> None:
        """Beside numbered players, "Name" is the team or the form's sender, and "Captain" may repeat one."""
        names = self.having(ColumnRole.NAME)
        numbered = [column for column in names if understand(column.header).number]
        people = [column for column in names if understand(column.header).plain]
        for column in names:
            hint = understand(column.header)
            if hint.ideas - {""} == {"name"} and not (hint.plain or hint.number) and len(people) > 1:
                _read_as(column, ColumnRole.ANSWER, _("The players are in other columns."))
                continue
            others = [c for c in numbered + self.having(ColumnRole.PLAYERS) if c is not column]
            if hint.number or not others:
                continue
            place = column.number - 1
            repeats = [
                any(fold(row[place]) in fold(row[other.number - 1]) for other in others)
                for row in self.body
                if row[place]
            ]
            has_first = any(understand(other.header).number in (1, None) for other in others)
            if sum(repeats) * 2 > len(repeats):
                if numbered or len(names) == 1:
                    _read_as(column, ColumnRole.ANSWER, _("It repeats a name from another column."))
            elif has_first and not hint.who and "player" not in hint.ideas and len(numbered) != 1:
                role = ColumnRole.ANSWER if self.having(ColumnRole.TEAM) else ColumnRole.TEAM
                _read_as(column, role, _("The players are in other columns."))

    def keep_one_of_each(self) -> None:
        amounts = [c for c in self.having(ColumnRole.PAID) if _mostly(self.values(c), read_amount)]
        for rivals in (amounts, *(self.having(role) for role in _ONE_OF_EACH)):
            rivals.sort(key=self.weakness)
            for column in rivals[1:]:
                _read_as(
                    column, ColumnRole.ANSWER, _("Column %(letter)s says this.", letter=rivals[0].letter)
                )

    def weakness(self, column: SheetColumn) -> tuple[int, ...]:
        values = self.values(column)
        statuses = sum(map(bool, map(status_in, values))) if column.role is ColumnRole.STATUS else 0
        return not values, -statuses, not understand(column.header).ideas & {"team", "paid"}

    def number_players(self) -> None:
        seen: Counter[tuple[ColumnRole, str, int | None]] = Counter()
        people: dict[tuple[int, int, int], list[SheetColumn]] = {}
        surnames = {understand(column.header).number for column in self.having(ColumnRole.LAST_NAME)}
        for column in self.having(*NAME_PARTS):
            hint = understand(column.header)
            role = (
                ColumnRole.FIRST_NAME
                if column.role is ColumnRole.NAME and hint.number in surnames
                else column.role
            )
            kind = (role, hint.who, hint.number)
            rank = {"captain": 0, "": 1, "partner": 2, "reserve": 3}[hint.who]
            if hint.who == "partner" and hint.number:
                rank = 1
            people.setdefault((rank, hint.number or 0, seen[kind]), []).append(column)
            seen[kind] += 1
        hints: list[Hint] = []
        for player, key in enumerate(sorted(people), 1):
            hints.append(understand(people[key][0].header))
            for column in people[key]:
                column.player = player
        starts = sorted((columns[0].number, columns[0].player or 1) for columns in people.values())
        if len(people) > 1:
            for column in self.having(ColumnRole.PARTNER_ID):
                column.role = ColumnRole.ID
        for role in DETAILS:
            self.share_out(self.having(role), hints, starts)

    def share_out(self, columns: list[SheetColumn], hints: list[Hint], starts: list[tuple[int, int]]) -> None:
        """Give each phone, email or id column to a player. `starts` is where each player's name stands."""
        for column in columns:
            column.player = _owner(understand(column.header), hints)
        loose = [column for column in columns if column.player is None]
        free = [player for _start, player in starts if all(c.player != player for c in columns)]
        if len(loose) == len(free) > 1:
            for column, player in zip(loose, free, strict=True):
                column.player = player
            return
        for column in loose:
            taken = {c.player for c in columns}
            before = [player for start, player in starts if start < column.number]
            if column.role is ColumnRole.ID and len(starts) > 1 and not before and free != [1]:
                _read_as(
                    column, ColumnRole.ANSWER, _("It stands before the players, so it is not one player's.")
                )
            elif len(loose) > 1 and before and before[-1] not in taken:
                column.player = before[-1]
            elif 1 not in taken:
                column.player = 1
            elif before and before[-1] not in taken:
                column.player = before[-1]
            elif self.having(ColumnRole.PLAYERS) and not starts:
                column.player = len(taken)
            else:
                _read_as(column, ColumnRole.ANSWER, _("The player already has one in another column."))


def _owner(hint: Hint, players: list[Hint]) -> int | None:
    if not hint.who and not hint.number:
        return None
    for player, name in enumerate(players, 1):
        if (name.who, name.number) == (hint.who, hint.number):
            return player
    return hint.number or (2 if hint.who == "partner" else 1)


def _read_as(column: SheetColumn, role: ColumnRole, why: str) -> None:
    column.role, column.why = role, why
