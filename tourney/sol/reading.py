"""From the bytes of a `.sol`, a `.sol.gz` or a backup to its records, all checked before any is used."""

import gzip
import io
import math
import zipfile
import zlib
from typing import Any

import msgspec
import yaml

from engine.refusals import Impossible
from engine.words import _
from tourney.sol.identities import guid_for
from tourney.sol.shapes import Header, SolFile, Tourney

MOST_BYTES = 100_000_000
SQLITE = b"SQLite format 3"
"""How Tourney's own files begin, and none of SoL's."""
_DEEPEST = 8


def read_file(data: bytes) -> SolFile:
    try:
        text = _unpacked(data).decode("utf-8-sig")
        items = msgspec.json.decode(text) if text.lstrip().startswith("[") else _from_yaml(text)
        if not (items and isinstance(items[0], dict) and "players" in items[0]):
            raise _not_sols()
        file = SolFile(
            msgspec.convert(items[0], Header, strict=False),
            msgspec.convert(items[1:], list[Tourney], strict=False),
        )
        _check(file)
    except UnicodeError as error:
        raise _not_sols() from error
    except (
        ValueError,
        LookupError,
        EOFError,
        OSError,
        RecursionError,
        yaml.YAMLError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        message = _(
            "The file is damaged, so nothing was changed. The fault: %(why)s",
            why=" ".join(str(error).split())[:200],
        )
        raise Impossible(message, "file") from error
    return file


def _not_sols() -> Impossible:
    return Impossible(
        _(
            "That is not a SoL file, or it is encrypted, as a .box is. Ask SoL's admin "
            "for the plain download from /bio/backup."
        ),
        "file",
    )


def _unpacked(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b") and len(data) <= MOST_BYTES:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_BYTES + 1)
    elif data.startswith(b"PK") and len(data) <= MOST_BYTES:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if "everything.sol" not in archive.namelist():
            raise Impossible(
                _(
                    "This backup has no everything.sol: SoL's own automatic ones hold a database "
                    "instead. Ask its admin for the download from /bio/backup."
                ),
                "file",
            )
        if archive.getinfo("everything.sol").flag_bits & 1:
            raise _not_sols()
        data = archive.open("everything.sol").read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Impossible(
            _(
                "The file holds more than %(limit)s MB. Export it from SoL a season at a time.",
                limit=MOST_BYTES // 10**6,
            ),
            "file",
        )
    return data


def _from_yaml(text: str) -> list[Any]:
    """Every value stays text, since SoL writes YAML 1.2 and this parser would guess types as 1.1 does."""
    stack: list[list[Any]] = [[]]
    named: dict[str, str | None] = {}
    for event in yaml.parse(text, yaml.CBaseLoader):
        if isinstance(event, yaml.ScalarEvent):
            value = named[event.anchor] = (
                None if not event.style and event.value in ("", "~", "null") else event.value
            )
            stack[-1].append(value)
        elif isinstance(event, yaml.CollectionStartEvent):
            stack.append([])
            if len(stack) > _DEEPEST:
                raise RecursionError(len(stack))
        elif isinstance(event, yaml.CollectionEndEvent):
            items, is_mapping = stack.pop(), isinstance(event, yaml.MappingEndEvent)
            stack[-1].append(
                dict(zip(map(str, items[::2]), items[1::2], strict=True)) if is_mapping else items
            )
        elif isinstance(event, yaml.AliasEvent):
            stack[-1].append(named[event.anchor])
    return stack[0]


def _check(file: SolFile) -> None:
    """Every reference leads somewhere, and every record has a guid."""
    header = file.header

    def check(is_so: bool, where: str) -> None:
        if not is_so:
            raise ValueError(where)

    for person in header.players:
        check(bool(person.name) and (person.club or 0) <= len(header.clubs), person.name)
        person.guid = person.guid or guid_for("player", person.name, person.nickname)
    for season in header.championships:
        season.guid = season.guid or guid_for("season", season.description)
    check(
        all(one.player <= len(header.players) and one.rating <= len(header.ratings) for one in header.rates),
        "rates",
    )
    for one in file.tourneys:
        people = [number for competitor in one.competitors for number in competitor.players]
        check(
            one.championship <= len(header.championships) and bool(one.description.strip()), one.description
        )
        check(max(people, default=0) <= len(header.players), one.description)
        check(all(math.isfinite(float(competitor.prize)) for competitor in one.competitors), one.description)
        check(
            all(
                match.competitor1 != match.competitor2
                and max(match.competitor1, match.competitor2 or 0) <= len(one.competitors)
                for match in one.matches
            ),
            one.description,
        )
        one.guid = one.guid or guid_for(
            "tourney", header.championships[one.championship - 1].guid, str(one.date), one.description
        )
    guids = [
        record.guid for records in (header.players, header.championships, file.tourneys) for record in records
    ]
    check(len(set(guids)) == len(guids), "guid")
