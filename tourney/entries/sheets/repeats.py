"""What appears twice: a form sent again, a player in two teams, namesakes, seeds and references."""

from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher

from engine.words import _
from tourney.entries.sheets.cells import fold, id_key
from tourney.entries.sheets.shapes import Draft, Reading, RowRemark, SheetEntry, SheetPlayer


def settle_repeats(drafts: list[Draft], reading: Reading) -> list[Draft]:
    """Everything is looked up by key, so that the time grows with the number of rows and no faster."""
    kept: list[Draft] = []
    place_of: dict[Hashable, int] = {}
    for draft in drafts:
        entry = draft.entry
        place = next((place_of[key] for key in _keys(entry) if key in place_of), None)
        if place is not None and _sent_again(kept[place].entry, entry):
            kept[place] = _later(kept[place], draft)
        elif place is not None and (twice := _in_both(kept[place].entry, entry)):
            reason = _(
                "%(player)s already plays in row %(row)s, and cannot be in two teams. Ask which is right.",
                player=f"{twice.name} ({twice.id})" if twice.id else twice.name,
                row=kept[place].row,
            )
            reading.hold(entry.rows, reason)
            continue
        else:
            place = len(kept)
            kept.append(draft)
        place_of.update(dict.fromkeys(_keys(entry), place))
    _warn_of_doubles(kept)
    return kept


def _marks(player: SheetPlayer) -> set[Hashable]:
    """What shows that two rows mean one person. A name alone does not, nor a phone, which families share."""
    marks: set[Hashable] = {(fold(player.name), way) for way in (player.phone, player.email) if way}
    return marks | {id_key(player.id)} if player.id else marks


def _names(entry: SheetEntry) -> tuple[str, ...]:
    return tuple(sorted(fold(player.name) for player in entry.players))


def _keys(entry: SheetEntry) -> Iterator[Hashable]:
    if len(entry.players) > 1:
        yield entry.category, "team", _names(entry)
    for player in entry.players:
        for mark in sorted(_marks(player), key=str):
            yield entry.category, mark


def _differ(one: SheetPlayer, other: SheetPlayer) -> bool:
    return bool(one.id and other.id and id_key(one.id) != id_key(other.id))


def _same(one: SheetPlayer, other: SheetPlayer) -> bool:
    return bool(_marks(one) & _marks(other)) and not _differ(one, other)


def _in_both(earlier: SheetEntry, entry: SheetEntry) -> SheetPlayer | None:
    return next((new for new in entry.players if any(_same(old, new) for old in earlier.players)), None)


def _alike(one: SheetPlayer, other: SheetPlayer) -> bool:
    spelt_alike = SequenceMatcher(None, fold(one.name), fold(other.name)).ratio() > 0.85
    shortened = fold(one.name).split()[:1] == fold(other.name).split()[:1] and _same(one, other)
    return not _differ(one, other) and (spelt_alike or shortened)


def _sent_again(earlier: SheetEntry, entry: SheetEntry) -> bool:
    if all(any(_alike(old, new) for old in earlier.players) for new in entry.players):
        return True
    same_team = bool(entry.name) and fold(entry.name or "") == fold(earlier.name or "")
    return same_team and len(entry.players) > 1 and _same(earlier.players[0], entry.players[0])


def _later(earlier: Draft, draft: Draft) -> Draft:
    newest_first = bool(draft.sent) and all(a > b for a, b in zip(earlier.sent, draft.sent, strict=False))
    first, second = ([fold(player.name) for player in one.entry.players] for one in (earlier, draft))
    # Each partner signing up for the pair is no correction, and nothing to warn of.
    mirrored = first != second and first == second[::-1]
    old, new = (draft, earlier) if mirrored or (newest_first and earlier.sent) else (earlier, draft)
    reason = _(
        "It is the same entry as row %(other)s, sent again. Row %(used)s is the later, and is used.",
        other=earlier.row,
        used=new.entry.rows[-1],
    )
    known = {fold(player.name): player for player in old.entry.players}
    for player in new.entry.players:
        if before := known.get(fold(player.name)):
            player.phone = player.phone or before.phone
            player.email = player.email or before.email
            player.id = player.id or before.id
    if old.entry.payment_ref and new.entry.payment_ref not in (None, old.entry.payment_ref):
        new.entry.answers[_("Second payment reference")] = old.entry.payment_ref
    for field in ("name", "club", "seed", "amount", "says_paid", "method", "payment_ref"):
        setattr(new.entry, field, getattr(new.entry, field) or getattr(old.entry, field))
    earlier.entry.rows.extend(draft.entry.rows)
    if not mirrored:
        earlier.repeats.append(RowRemark(draft.row, reason))
    new.entry.rows, new.repeats = earlier.entry.rows, earlier.repeats
    return new


def _warn_of_doubles(drafts: list[Draft]) -> None:
    firsts: dict[Hashable, Draft] = {}
    people: dict[Hashable, tuple[SheetPlayer, int]] = {}
    for draft in drafts:
        entry = draft.entry
        if entry.seed and (first := firsts.setdefault((entry.category, entry.seed), draft)) is not draft:
            draft.warn(
                _(
                    "Seed %(seed)s is also in row %(row)s. Settle it before the draw.",
                    seed=entry.seed,
                    row=first.row,
                )
            )
        if entry.payment_ref and (first := firsts.setdefault(fold(entry.payment_ref), draft)) is not draft:
            draft.warn(
                _(
                    "The payment reference %(reference)s is also in row %(row)s. Check that it covers both.",
                    reference=entry.payment_ref,
                    row=first.row,
                )
            )
        for player in entry.players:
            other, row = people.setdefault((entry.category, fold(player.name)), (player, draft.row))
            if other is not player:
                draft.warn(_namesake(player, other, row))
            if "\ufffd" in player.name or "??" in player.name:
                draft.warn(_("Letters of “%(name)s” were lost. Save the sheet as XLSX.", name=player.name))


def _namesake(player: SheetPlayer, other: SheetPlayer, row: int) -> str:
    if _differ(player, other):
        return _(
            "Another %(name)s is in row %(row)s. Their IDs differ, so they are two people.",
            name=player.name,
            row=row,
        )
    return _(
        "Another %(name)s is in row %(row)s. They are kept as two people; check that they are.",
        name=player.name,
        row=row,
    )
