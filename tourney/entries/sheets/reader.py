"""From a file to a reading: picks the tab or the separator, and takes the rows through each step."""

import re
from collections import Counter

from phonenumbers import SUPPORTED_REGIONS

from engine.refusals import Impossible
from engine.words import _, listed
from tourney.entries.sheets import files
from tourney.entries.sheets.categories import names_carrom, names_other_sport, size_named
from tourney.entries.sheets.cells import EMAIL, PHONE, fold
from tourney.entries.sheets.chat import is_chat, is_numbered, read_list
from tourney.entries.sheets.files import Rows
from tourney.entries.sheets.grid import read_grid
from tourney.entries.sheets.headers import find_header, header_score
from tourney.entries.sheets.repeats import settle_repeats
from tourney.entries.sheets.shapes import MOST_PLAYERS, Reading, SheetOptions
from tourney.entries.sheets.teams import make_teams
from tourney.entries.sheets.workbooks import Tab, is_workbook, read_workbook

_DELIMITERS = "\t;,| :"


def read_sheet(source: bytes | str, options: SheetOptions | None = None) -> Reading:
    """Read a file's bytes, or pasted text. The format is told by the content, as file names mislead."""
    options = options or SheetOptions()
    _check_options(source, options)
    files.check_size(len(source))
    reading = Reading(team_size=options.team_size)
    hidden: set[int] = set()
    if isinstance(source, str):
        rows = _text_rows(source, reading)
    elif is_workbook(source):
        tab = _chosen_tab(read_workbook(source), options, reading)
        rows, hidden = (tab.rows, tab.hidden_rows) if tab else ([], hidden)
    else:
        text, reading.encoding = files.decode(source, options.encoding)
        if not reading.encoding.startswith("utf") and not options.encoding:
            reading.notes.append(
                _(
                    "The text is not Unicode, and was read as %(name)s. Check the accents.",
                    name=reading.encoding,
                )
            )
        rows = _text_rows(text, reading)
    if not any(map(any, rows)):
        raise Impossible(_("The sheet is empty. Choose the file or the tab that has the entries."), "file")
    reading.row_count = len(rows)
    header_at = _header_at(rows, options)
    below = 0 if header_at is None else header_at + 1
    hidden = {number for number in hidden if below < number <= len(rows) and any(rows[number - 1])}
    reading.hidden_rows, whole = len(hidden), rows
    hidden = set() if options.hidden_rows else hidden
    rows = [[] if number in hidden else row for number, row in enumerate(whole, 1)]
    used = {place for row in rows for place, cell in enumerate(row) if cell}
    if len(used) == 1 and header_at is None and not options.columns:
        drafts = read_list([" & ".join("".join(row).splitlines()) for row in rows], options, reading)
    else:
        drafts = read_grid(rows, header_at, options, reading)
    drafts = settle_repeats(make_teams(drafts, reading), reading)
    names: dict[str | None, str | None] = {}
    for draft in drafts:
        draft.entry.rows.sort()
        draft.entry.category_name = names.setdefault(draft.entry.category, draft.entry.category_name)
        reading.entries.append(draft.entry)
    warnings = dict.fromkeys(remark for draft in drafts for remark in draft.repeats + draft.warnings)
    reading.warnings = sorted(warnings, key=lambda remark: remark.row)
    reading.hold(list(hidden), _("It is hidden in the sheet. Show it there, or choose to read hidden rows."))
    reading.held.sort()
    reading.held_words = [fold(" ".join(whole[row - 1])) for row in sorted({one.row for one in reading.held})]
    reading.ignored = sorted(remark for remark in reading.ignored if remark.row not in hidden)
    return reading


def _check_options(source: bytes | str, options: SheetOptions) -> None:
    if options.team_size is not None and not 1 <= options.team_size <= MOST_PLAYERS:
        raise Impossible(_("An entry has from 1 to %(most)s players.", most=MOST_PLAYERS), "team_size")
    if options.region not in SUPPORTED_REGIONS:
        message = _("“%(name)s” is not a country's code. Give two letters, such as IN.", name=options.region)
        raise Impossible(message, "region")
    has_tabs = isinstance(source, bytes) and is_workbook(source)
    if options.tab is not None and not has_tabs:
        raise Impossible(_("Only a workbook has tabs. Leave the tab out."), "tab")
    if options.encoding is not None and has_tabs:
        raise Impossible(_("Only a text file has an encoding. Leave it out."), "encoding")


def _header_at(rows: Rows, options: SheetOptions) -> int | None:
    if options.header_row is None:
        found = find_header(rows)
        return _foreign_header(rows) if found is None else found
    if not 0 <= options.header_row <= len(rows):
        raise Impossible(
            _(
                "There is no row %(row)s. Choose one from 1 to %(last)s.",
                row=options.header_row,
                last=len(rows),
            ),
            "header_row",
        )
    return options.header_row - 1 if options.header_row else None


def _foreign_header(rows: Rows) -> int | None:
    """A header in unknown words still gives itself away, by standing over numbers and addresses."""

    def is_data(cell: str) -> bool:
        return bool(cell.isdecimal() or PHONE.fullmatch(cell) or EMAIL.fullmatch(cell))

    wide = [index for index, row in enumerate(rows[:40]) if sum(map(bool, row)) > 1]
    if len(wide) < 2 or any(map(is_data, rows[wide[0]])):
        return None
    over = zip(rows[wide[0]], rows[wide[1]], strict=False)
    return wide[0] if any(any(map(str.isalpha, high)) and is_data(low) for high, low in over) else None


def _chosen_tab(tabs: list[Tab], options: SheetOptions, reading: Reading) -> Tab | None:
    reading.tabs = [tab.name for tab in tabs]
    filled = [tab for tab in tabs if any(map(any, tab.rows))]
    if options.tab is not None:
        chosen = next((tab for tab in tabs if tab.name == options.tab), None)
        chosen = chosen or next((tab for tab in tabs if fold(tab.name) == fold(options.tab)), None)
        if chosen is None:
            raise Impossible(
                _(
                    "There is no tab “%(tab)s”. The tabs are %(tabs)s.",
                    tab=options.tab,
                    tabs=listed(reading.tabs),
                ),
                "tab",
            )
    elif not filled:
        return None
    else:
        chosen = max(filled, key=lambda tab: _likelihood(tab, options.team_size))
    reading.tab = chosen.name
    reading.team_size = reading.team_size or size_named(chosen.name)
    if others := [tab.name for tab in filled if tab is not chosen]:
        reading.notes.append(
            _("Only the tab “%(tab)s” was read, and not %(others)s.", tab=chosen.name, others=listed(others))
        )
    return chosen


def _likelihood(tab: Tab, team_size: int | None) -> tuple[int, ...]:
    """How likely a tab is to be the entry list; greater is likelier."""
    header_at = find_header(tab.rows)
    title = " ".join(cell for row in tab.rows[: header_at or 0] for cell in row)[:300]
    entries = sum(map(any, tab.rows[(header_at or 0) + 1 :]))
    aside = re.search(
        r"\b(notes?|instructions?|rules|read ?me|summary|results?|fixtures?|old)\b", fold(tab.name)
    )
    size = size_named(tab.name)
    return (
        not tab.hidden,
        not names_other_sport(tab.name),
        not aside,
        entries > 0,
        names_carrom(tab.name) and header_at is not None,
        header_at is not None,
        names_carrom(f"{tab.name} {title}"),
        0 if not (size and team_size) else 1 if size == team_size else -1,
        entries,
    )


def _text_rows(text: str, reading: Reading) -> Rows:
    lines = files.split_lines(text.removeprefix("\ufeff"))
    # Excel takes this first line as an instruction, and does not show it as a row.
    if told := re.fullmatch(r'"?sep=([^"\w])"?\W*', lines[0], re.IGNORECASE):
        reading.delimiter, lines = told[1], lines[1:]
    elif not is_chat(lines[:3]):
        reading.delimiter = _delimiter([line[: files.LONGEST_CELL] for line in lines[:60]])
    if reading.delimiter is None:
        return files.tidied([line] for line in lines)
    return files.split_cells(lines, reading.delimiter)


def _delimiter(lines: list[str]) -> str | None:
    """The separator that gives the best header or, with no header, the same width in most rows."""
    scores = {}
    for delimiter in _DELIMITERS:
        rows = [row for row in files.split_cells(lines, delimiter) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        header_at = find_header(rows)
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        even = count * 3 >= len(rows) * 2 > 0
        if header_at is not None and (delimiter not in " :" or (even and width > 2)):
            scores[delimiter] = (header_score(rows[header_at]), count)
        elif even and (delimiter == "\t" or (delimiter not in " :" and not is_numbered(lines))):
            scores[delimiter] = (0, count)
    return max(scores, key=scores.__getitem__, default=None)
