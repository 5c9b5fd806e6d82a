"""Made-up events, and whole days played through the real queue with a fake clock."""

from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from engine.floor import Floor, Pending, Playing, Round, queue


def at(hour, minute=0, day=1):
    return datetime(2026, 3, day, hour, minute, tzinfo=UTC)


def hall(tables, pending=(), now=None, **more):
    return Floor(now=now or at(9), tables=[str(n + 1) for n in range(tables)], pending=pending, **more)


def knockout(name, sides, minutes):
    """`sides` holds the people of each entry, a power of two of them."""
    pairs = enumerate(zip(sides[::2], sides[1::2], strict=True))
    matches = [Pending(f"{name}{n}", minutes, one + other, kind=name) for n, (one, other) in pairs]
    for n in range(0, len(sides) - 2, 2):
        matches.append(
            Pending(f"{name}{len(matches)}", minutes, after=(f"{name}{n}", f"{name}{n + 1}"), kind=name)
        )
    return matches


def rounds(name, people, count, minutes, random):
    matches = []
    for number in range(count):
        order = random.sample(people, len(people))
        for n, pair in enumerate(zip(order[::2], order[1::2], strict=False)):
            matches.append(
                Pending(f"{name}{number}.{n}", minutes, pair, round=Round(name, number), kind=name)
            )
    return matches


def play(floor, length, until=None):
    """The floor at the end (or at `until`), and (match, table, start, end) for every call made."""
    log, ends = [], {}
    while (floor.pending or floor.playing) and not (until and floor.now >= until):
        turn = queue(floor)
        called = [Playing(m, turn.calls[m.id], floor.now) for m in floor.pending if m.id in turn.calls]
        for one in called:
            ends[one.match.id] = floor.now + timedelta(minutes=length(one.match))
            log.append((one.match, one.table, floor.now, ends[one.match.id]))
        playing = [*floor.playing, *called]
        now = min([ends[one.match.id] for one in playing] + [w.until for w in turn.waits.values() if w.until])
        pending = [match for match in floor.pending if match.id not in turn.calls]
        floor = replace(
            floor, now=now, pending=pending, playing=[p for p in playing if ends[p.match.id] > now]
        )
        for one in playing:
            if ends[one.match.id] <= now:
                floor = _finished(floor, one)
    return floor, log


def _finished(floor, one):
    match = one.match
    winners = match.people[: len(match.people) // 2]
    minutes = (floor.now - one.since).total_seconds() / 60
    return replace(
        floor,
        pending=[replace(m, people=m.people + winners) if match.id in m.after else m for m in floor.pending],
        last_finish={**floor.last_finish, **dict.fromkeys(match.people, floor.now)},
        visits={**floor.visits, **{p: [*floor.visits.get(p, ()), one.table] for p in match.people}},
        durations={**floor.durations, match.kind: [*floor.durations.get(match.kind, ()), minutes]},
    )
