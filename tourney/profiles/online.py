"""The points and ratings of online play."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.ratings import POINTS, Duel, Ladder, Period, outcome
from tourney.profiles.results import Played


@dataclass(frozen=True)
class Online:
    """A period's number is its day's ordinal, in UTC."""

    matches: Mapping[str, Played] = field(default_factory=dict)
    claimed: Mapping[str, str | None] = field(default_factory=dict)
    """The profile, if any, of each player in an event's online match."""
    ladder: Ladder = field(default_factory=Ladder)
    points: Mapping[str, int] = field(default_factory=dict)
    by_profile: Mapping[str, tuple[Played, ...]] = field(default_factory=dict)

    def given(self, matches: Mapping[str, Played], claimed: Mapping[str, str | None]) -> "Online":
        """Usually a game has been added and nothing else has changed, so only that one is counted."""
        has_grown = self.matches.items() <= matches.items() and self.claimed.items() <= claimed.items()
        base = self if has_grown else Online()
        points = Counter(base.points)
        duels: dict[int, list[Duel]] = defaultdict(list)
        added: dict[str, list[Played]] = defaultdict(list)
        new = [played for id, played in matches.items() if id not in base.matches]
        for played in sorted(new, key=lambda one: (one.at, one.id)):
            if duel := played.duel(claimed):
                duels[played.at.toordinal()].append(duel)
            for side, people in enumerate(played.sides):
                for person in people:
                    if profile := person.profile_given(claimed):
                        points[profile] += POINTS[outcome(played.places, side)]
                        added[profile].append(played)
        days = {period.number: period.duels for period in base.ladder.periods}
        days |= {day: (*days.get(day, ()), *more) for day, more in duels.items()}
        grown = {profile: (*base.by_profile.get(profile, ()), *more) for profile, more in added.items()}
        ladder = Ladder((Period(day, days[day]) for day in sorted(days)), self.ladder)
        return Online(matches, claimed, ladder, dict(points), {**base.by_profile, **grown})
