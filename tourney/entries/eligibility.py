"""Who may enter a competition, and which of its categories they are in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from sqlalchemy import select

from engine.refusals import Impossible
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.tables import Entry, LightPlayer, Member, Player, name_key
from tourney.events.tables import Category, Competition, Eligibility
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor
from tourney.web.templates import day

Team = Sequence[Player | LightPlayer]
Counts = Counter[tuple[str, str]]


def set_eligibility(tx: Tx, competition_id: str, new: Eligibility, by: Actor) -> Eligibility:
    """It applies to entries from now on."""
    competition = tx.lock(Competition, competition_id)
    if new.youngest and new.oldest and new.youngest > new.oldest:
        raise Impossible(_("The youngest age is above the oldest. Change one of them."), "oldest")
    if new.sex == "mixed" and competition.team_size < 2:
        raise Impossible(_("Only a pair or a team can be mixed."), "sex")
    competition.eligibility = new
    note(tx, competition.event_id, by, Action.changed_registration, name=competition.name)
    return new


def day_of_ages(competition: Competition) -> date:
    event = competition.event
    return competition.eligibility.age_on or event.starts_on or event.created_at.date()


def age_of(player: Player | LightPlayer, on: date) -> int | None:
    if not player.born_on:
        return None
    born = date.fromisoformat(player.born_on)
    return on.year - born.year - ((on.month, on.day) < (born.month, born.day))


def counted_as(team: Team) -> set[tuple[str, str]]:
    marks = {mark for one in team for mark in (("club", name_key(one.club)), ("nation", one.nation))}
    return {mark for mark in marks if mark[1]}


def players_by_entry(tx: Tx, competition: Competition, *statuses: str) -> dict[str, list[Player]]:
    query = select(Member).join(Entry).where(Entry.competition_id == competition.id).order_by(Member.number)
    teams = defaultdict(list)
    for member in tx.scalars(query.where(Entry.status.in_(statuses)) if statuses else query):
        teams[member.entry_id].append(member.player)
    return teams


def teams_in(tx: Tx, competition: Competition) -> Counts:
    """How many entries each club and nation has, if that is limited."""
    rules = competition.eligibility
    is_limited = rules.most_from_a_club or rules.most_from_a_nation
    teams = players_by_entry(tx, competition, "accepted").values() if is_limited else ()
    return Counter(mark for team in teams for mark in counted_as(team))


def why_not(competition: Competition, team: Team, others: Counts) -> str:
    """Empty if it qualifies."""
    rules, on = competition.eligibility, day_of_ages(competition)
    for player in team:
        age, name = age_of(player, on), player.real_name
        if (rules.youngest or rules.oldest) and age is None:
            return _("The birth date of %(name)s is missing.", name=name)
        if age is not None and not (rules.youngest or age) <= age <= (rules.oldest or age):
            return _("%(name)s is outside the ages for this competition on %(day)s.", name=name, day=day(on))
        if rules.sex and not player.sex:
            return _("The sex of %(name)s is missing.", name=name)
        if rules.sex in ("F", "M") and player.sex != rules.sex:
            return (
                _("This competition is for women.") if rules.sex == "F" else _("This competition is for men.")
            )
        for kind, most, own in (
            ("club", rules.most_from_a_club, player.club),
            ("nation", rules.most_from_a_nation, player.nation),
        ):
            if most and not own:
                return _("The club or nation of %(name)s is missing.", name=name)
            if most and others[kind, name_key(own) if kind == "club" else own] >= most:
                return _("%(name)s already has as many entries as it may (%(most)s).", name=own, most=most)
    if rules.sex == "mixed" and {player.sex for player in team} != {"F", "M"}:
        return _("A mixed entry needs a woman and a man.")
    return ""


def unranked_because(competition: Competition, team: Team) -> list[str]:
    """What is missing that one of the competition's categories needs."""
    wanted = set(competition.eligibility.categories)
    gaps = []
    for player in team:
        name = player.real_name
        if wanted & {"juniors", "veterans"} and not player.born_on:
            gaps.append(
                _("%(name)s has no birth date, and is in no age category until it is given.", name=name)
            )
        if "women" in wanted and not player.sex:
            gaps.append(_("The sex of %(name)s is missing, and the women's category needs it.", name=name))
        if "nations" in wanted and not player.nation:
            gaps.append(_("%(name)s has no nation, and counts for none until it is given.", name=name))
    return gaps


def is_in(category: Category, team: Team, competition: Competition) -> bool:
    """A team is, if all its players are."""
    rules, on = competition.eligibility, day_of_ages(competition)
    ages = [age_of(player, on) for player in team]
    if category == "juniors":
        return all(age is not None and age < rules.junior_under for age in ages)
    if category == "veterans":
        return all(age is not None and age >= rules.veteran_from for age in ages)
    return all(player.sex == "F" for player in team)
