"""Competitions as a file that SoL loads, and what it cannot hold of them."""

from collections import Counter
from datetime import date
from typing import Any

import msgspec
from sqlalchemy import select
from sqlalchemy.orm import undefer

from engine.match import Result
from engine.refusals import NotNow
from engine.rules import rule_set
from engine.words import _
from tourney.access.tables import Organization
from tourney.competition.draws.stages import drawn_stages
from tourney.competition.matches.tables import Match
from tourney.competition.standings.service import is_over, overall
from tourney.entries.eligibility import players_by_entry
from tourney.entries.tables import LEFT, Player, name_key
from tourney.events.tables import Competition, Event, Stage
from tourney.seasons.service import scores_of
from tourney.seasons.table import parts_of, title_of
from tourney.seasons.tables import Season, SeasonCompetition
from tourney.sol import identities
from tourney.sol.shapes import Board, Championship, Club, Competitor, Header, Meeting, Person, Tourney
from tourney.storage.transaction import Tx, event_topic

_SYSTEMS: dict[str, Any] = {"swiss": "swiss", "round_robin": "roundrobin", "knockout": "knockout"}


class SolExport:
    """`notes` say what is left out or simplified."""

    def __init__(self, tx: Tx, what: Event | Season) -> None:
        self.tx, self.name = tx, what.name
        self.guids = identities.guids(tx, what.organization_id)
        self.header, self.tourneys = (
            Header([], [Club(tx.find(Organization, what.organization_id).name[:50])]),
            list[Tourney](),
        )
        self.notes: list[str] = []
        self.numbers: dict[str, int] = {}
        self.clubs = {name_key(self.header.clubs[0].description): 1}
        self.seasons: dict[tuple[str, int], int] = {}
        if isinstance(what, Season):
            parts = {part.competition: part for part in parts_of(tx, what)}
        else:
            found = tx.scalars(
                select(SeasonCompetition).where(
                    SeasonCompetition.competition_id.in_([one.id for one in what.competitions])
                )
            )
            parts = {part.competition: part for part in found}
        for competition in what.competitions if isinstance(what, Event) else parts:
            if reason := _cannot_hold(competition):
                self.notes.append(_("%(name)s is left out: %(why)s", name=title_of(competition), why=reason))
            else:
                self.add(competition, parts.get(competition))

    @property
    def body(self) -> bytes:
        if not self.tourneys:
            raise NotNow(" ".join([_("There is nothing here that SoL can hold."), *self.notes]))
        return msgspec.json.encode([self.header, *self.tourneys])

    def guid(self, id: str) -> str:
        return self.guids.get(id) or identities.guid_for(id)

    def add(self, competition: Competition, part: SeasonCompetition | None) -> None:
        tx, event, teams = self.tx, competition.event, players_by_entry(self.tx, competition)
        rows, is_closed = overall(tx, competition), is_over(tx, competition)
        prizes = self.prizes(part) or {row.entry: len(rows) - place for place, row in enumerate(rows)}
        competitors = [
            Competitor(
                [self.number_of(player) for player in teams[row.entry]],
                points=round(row.points or 0),
                bucholz=round(row.buchholz or 0),
                netscore=round(row.net or 0),
                totscore=round(row.scored or 0),
                prize=f"{prizes.get(row.entry, 0) if is_closed else 0:.2f}",
                retired=row.status in LEFT,
            )
            for row in rows
        ]
        matches = self.matches(competition, {row.entry: number for number, row in enumerate(rows, 1)})
        turns = max((match.turn for match in matches), default=0)
        counted = min((one.turn - 1 for one in matches if one.competitor2 and not one.games), default=turns)
        if not competition.keeps_its_table:
            _add_up(
                competitors, [one for one in matches if not one.final and (one.games or not one.competitor2)]
            )
        finals = {frozenset((match.competitor1, match.competitor2)) for match in matches if match.final}
        first = competition.stages[0]
        self.tourneys.append(
            Tourney(
                title_of(competition)[:50],
                event.starts_on or event.created_at.date(),
                self.season_of(competition, part),
                self.guid(competition.id),
                location=event.venue[:50] or None,
                prized=is_closed,
                system=_SYSTEMS[first.format],
                couplings={"round_robin": "all", "knockout": "seeds"}.get(
                    first.format, "serial" if first.format_options.get("pairing") == "serial" else "dazed"
                ),
                currentturn=turns,
                rankedturn=counted,
                phantomscore=_games_to_win(tx, first) or _bye_score(first),
                finals=len(finals),
                finalturns=bool(finals),
                competitors=competitors,
                matches=matches,
            )
        )

    def prizes(self, part: SeasonCompetition | None) -> dict[str, float]:
        if part is None:
            return {}
        [version] = self.tx.versions([event_topic(part.competition.event_id)]).values()
        return {score.entry: score.points * part.weight for score in scores_of(self.tx, part, version) or ()}

    def season_of(self, competition: Competition, part: SeasonCompetition | None) -> int:
        """In SoL each event is in a season, and a season has one size of team."""
        season, size = part.season if part else None, competition.team_size
        owner = season or competition.event
        if (owner.id, size) not in self.seasons:
            is_second = any(id == owner.id for id, _size in self.seasons)
            one = Championship(
                f"{owner.name[:45]} ({size})" if is_second else owner.name[:50],
                identities.guid_for(owner.id, size) if is_second else self.guid(owner.id),
                1,
                "asis",
                playersperteam=size,
            )
            if season:
                one.prizes, one.skipworstprizes = (
                    "asis" if season.scale == "typed" else season.scale,
                    season.drop_worst,
                )
                if season.count_best or (size > 1 and season.count_by != "order"):
                    self.notes.append(
                        _(
                            "SoL keeps each event's points, but cannot count %(name)s as it is counted here.",
                            name=season.name,
                        )
                    )
            self.header.championships.append(one)
            self.seasons[owner.id, size] = len(self.header.championships)
        return self.seasons[owner.id, size]

    def number_of(self, player: Player) -> int:
        if player.id not in self.numbers:
            name = player.real_name
            last = (
                player.family_name
                if player.family_name and name.endswith(player.family_name)
                else name.split()[-1]
            )
            if player.club and self.clubs.setdefault(name_key(player.club[:50]), len(self.clubs) + 1) > len(
                self.header.clubs
            ):
                self.header.clubs.append(Club(player.club[:50]))
            self.header.players.append(
                Person(
                    (name.removesuffix(last).strip() or last)[:50],
                    last[:50],
                    self.guid(player.id),
                    nickname=str(player.namesake) if player.namesake > 1 else "",
                    sex=player.sex or None,
                    birthdate=date.fromisoformat(player.born_on) if player.born_on else None,
                    nationality=player.nation or None,
                    club=self.clubs[name_key(player.club[:50])] if player.club else None,
                    agreedprivacy={"yes": "A", "no": "N"}.get(player.consent),
                )
            )
            self.numbers[player.id] = len(self.header.players)
        return self.numbers[player.id]

    def matches(self, competition: Competition, numbers: dict[str, int]) -> list[Meeting]:
        first, *later = drawn_stages(competition)
        notes, name, turns = set(), title_of(competition), 0
        meetings: list[Meeting] = []
        met: set[tuple[int, int | None, bool]] = set()
        for stage in (first, *(one for one in later if one.format == "finals")):
            query = select(Match).where(
                Match.stage_id == stage.id, Match.status.not_in(("void", "unneeded", "waiting"))
            )
            boards: Counter[int] = Counter()
            if to_win := _games_to_win(self.tx, stage):
                notes.add(
                    _(
                        "%(name)s: SoL holds one score for a match, "
                        "so matches, byes and totals go as games won.",
                        name=name,
                    )
                )
            for match in self.tx.scalars(
                query.order_by(Match.round, Match.key != "final", Match.number).options(
                    undefer(Match.noted_boards)
                )
            ):
                sides = [numbers[entry] for entry in match.entry_ids if entry]
                if len(sides) < 2 and (not sides or match.status != "bye"):
                    continue
                one, other, scores = sides[0], next(iter(sides[1:]), None), _scores(match, stage, to_win)
                if other and (one, other, stage is first) in met:
                    one, other, scores = other, one, scores[::-1]
                if (one, other, stage is first) in met:
                    notes.add(
                        _(
                            "%(name)s: SoL cannot hold a third meeting or a second "
                            "bye, so those are left out.",
                            name=name,
                        )
                    )
                    continue
                met.add((one, other, stage is first))
                boards[match.round] += 1
                noted = [
                    Board(number, *board[:2], str(board[2]) if board[2] else None)
                    for number, board in enumerate(match.noted_boards or (), 1)
                ]
                meetings.append(
                    Meeting(
                        turns + match.round,
                        one,
                        other,
                        boards[match.round],
                        *scores,
                        final=stage is not first,
                        boards=noted,
                    )
                )
            turns = max((one.turn for one in meetings), default=0)
        if any(stage.format != "finals" for stage in later):
            notes.add(
                _("%(name)s: SoL holds one stage, so the later ones give only the final order.", name=name)
            )
        self.notes += sorted(notes)
        return meetings


def _cannot_hold(competition: Competition) -> str:
    first = competition.stages[0]
    if max(rule_set(first.rules).sides) > 2:
        return _("SoL has only matches of two sides.")
    if first.tie is not None or competition.team_size > 4:
        return _("SoL has no team ties, and no teams of more than four.")
    if first.format not in _SYSTEMS:
        return _("SoL does not have its format.")
    return "" if first.drawn_at else _("The draw has not been made yet.")


def _bye_score(stage: Stage) -> int:
    chosen: int | None = stage.format_options.get("bye_score")
    return 25 if chosen is None else chosen


def _games_won(result: Result) -> tuple[int, int]:
    return sum(one > other for one, other in result.games), sum(one < other for one, other in result.games)


def _games_to_win(tx: Tx, stage: Stage) -> int:
    """Zero if no match has had several games. Otherwise the whole stage goes as games won."""
    results = tx.scalars(select(Match.result).where(Match.stage_id == stage.id, Match.status == "finished"))
    return max((max(_games_won(one)) for one in results if one and len(one.games) > 1), default=0)


def _scores(match: Match, stage: Stage, to_win: int) -> tuple[int, int]:
    """A walkover is 25–0 or every game needed, and 0–0 means not played."""
    result, whole = match.result, to_win or 25
    if match.status == "bye":
        return to_win or _bye_score(stage), 0
    if result is None:
        return 0, 0
    order = (result.places[0] < result.places[1]) - (result.places[0] > result.places[1])
    first, second = result.games[0] if result.games and not to_win else _games_won(result)
    if (first or second) and (first > second) - (first < second) == order:
        return first, second
    return {1: (whole, 0), -1: (0, whole)}.get(order, (0, 0) if result.absent else (1, 1))


def _add_up(competitors: list[Competitor], matches: list[Meeting]) -> None:
    """As SoL will once anything is changed there, so that the figures agree with the matches."""
    for one in competitors:
        one.points = one.bucholz = one.netscore = one.totscore = 0
    sides = [(one.competitor1, one.competitor2, one.score1, one.score2) for one in matches]
    sides += [
        (one.competitor2, one.competitor1, one.score2, one.score1) for one in matches if one.competitor2
    ]
    for number, opponent, scored, conceded in sides:
        one = competitors[number - 1]
        one.points += 2 if scored > conceded or not opponent else scored == conceded
        one.netscore += scored - conceded
        one.totscore += scored
    for number, opponent, *_score in sides:
        competitors[number - 1].bucholz += competitors[opponent - 1].points if opponent else 0
