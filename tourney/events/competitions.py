"""Setting up competitions and their stages."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, structs
from sqlalchemy import delete

from engine.refusals import Impossible, NotNow
from engine.rules import rule_set
from engine.words import _
from tourney.access.actions import Action
from tourney.access.history import note
from tourney.entries.tables import Entry
from tourney.events.colours import USUAL_COLOURS, colour
from tourney.events.schemas import CompetitionChanges, NewCompetition
from tourney.events.stage_setup import MOST_STAGES, StageSetup, setup_of
from tourney.events.stages import CheckedSetup, check_change, differences, format_of
from tourney.events.tables import Competition, Event, Stage
from tourney.storage.transaction import EVENTS, Tx, event_topic
from tourney.text.money import format_money
from tourney.web.actor import Actor

MOST_COMPETITIONS = 100


def create_competition(tx: Tx, event_id: str, new: NewCompetition, by: Actor) -> Competition:
    event = tx.lock(Event, event_id)
    if len(event.competitions) >= MOST_COMPETITIONS:
        raise NotNow(_("An event holds %(most)s competitions. Start another event.", most=MOST_COMPETITIONS))
    rules = rule_set(new.rules)
    setups = [CheckedSetup.read(sent, rules.name) for sent in new.stages]
    competition = Competition(
        event=event,
        number=max((other.number for other in event.competitions), default=0) + 1,
        name=new.name,
        rules=rules.name,
        team_size=new.team_size or max(rules.seats_per_side, *(setup.smallest_squad for setup in setups)),
        fee=new.fee,
        colours=list(new.colours or USUAL_COLOURS),
    )
    tx.insert(competition)
    for number, setup in enumerate(setups, 1):
        _insert_stage(tx, competition, number, setup)
    note(tx, event.id, by, Action.added_competition, name=competition.name)
    tx.expire(event, ["competitions"])
    tx.touch(EVENTS)
    _check_stages(tx, competition)
    if new.colours:
        _check_colours(competition)
    return competition


def change_competition(tx: Tx, competition_id: str, changes: CompetitionChanges, by: Actor) -> Competition:
    competition = _lock(tx, competition_id)
    before = _in_words(competition)
    if changes.team_size not in (UNSET, competition.team_size) and tx.has(
        Entry, competition_id=competition.id
    ):
        message = _("Entries have been made with the present number of players. Remove them first.")
        raise NotNow(message, "team_size")
    for name, value in changes.given().items():
        if name != "stages":
            setattr(competition, name, value)
    for label, value in _in_words(competition).items():
        if before[label] != value:
            values = {"setting": label, "old": before[label], "new": value}
            note(tx, competition.event_id, by, Action.changed_competition, name=competition.name, **values)
    if changes.stages is not UNSET:
        _replace_stages(tx, competition, changes.stages, by)
    if changes.name is not UNSET:
        tx.touch(EVENTS)
    _check_stages(tx, competition)
    if changes.colours is not UNSET:
        _check_colours(competition)
    return competition


def delete_competition(tx: Tx, competition_id: str, by: Actor) -> str:
    """Answers with the event's id. Entries carry payments and results, so they never go by this way."""
    event = tx.lock(Event, tx.find(Competition, competition_id).event_id)
    competition = _lock(tx, competition_id)
    if tx.has(Entry, competition_id=competition.id):
        raise NotNow(_("%(name)s has entries. Remove them first.", name=competition.name))
    note(tx, event.id, by, Action.deleted_competition, name=competition.name)
    tx.execute(delete(Competition).where(Competition.id == competition.id))
    tx.touch(EVENTS)
    return event.id


def add_stage(tx: Tx, competition_id: str, sent: StageSetup, qualify: object, by: Actor) -> None:
    """`qualify` is how many reach it from what was the last stage."""
    competition = _lock(tx, competition_id)
    *earlier, last = map(setup_of, competition.stages)
    if len(competition.stages) >= MOST_STAGES:
        raise NotNow(_("A competition has at most %(most)s stages.", most=MOST_STAGES))
    _replace_stages(tx, competition, [*earlier, {**last, "qualify": qualify}, sent], by)
    _check_stages(tx, competition)


def change_stage(tx: Tx, stage_id: str, sent: StageSetup, by: Actor) -> Stage:
    competition = _lock(tx, tx.find(Stage, stage_id).competition_id)
    stage = tx.lock(Stage, stage_id)
    _change(tx, competition, stage, CheckedSetup.read(sent, competition.rules), by)
    _check_stages(tx, competition)
    return stage


def remove_stage(tx: Tx, stage_id: str, by: Actor) -> None:
    competition = _lock(tx, tx.find(Stage, stage_id).competition_id)
    stage = tx.lock(Stage, stage_id)
    if len(competition.stages) == 1:
        raise NotNow(_("A competition needs a stage. Change this one instead."))
    _remove(tx, competition, stage, by)
    if stage is competition.stages[-1]:
        _make_last(tx, competition.stages[-2], by)
    for number, other in enumerate((one for one in competition.stages if one is not stage), 1):
        other.number = number
        tx.flush()  # One at a time, since the numbers are unique.
    _check_stages(tx, competition)


def mark_drawn(tx: Tx, stage: Stage, drawn: bool) -> None:
    """The caller holds the competition's lock. A later round of a drawn stage keeps the first time."""
    stage.drawn_at = (stage.drawn_at or tx.now) if drawn else None
    tx.touch(event_topic(stage.event_id))


def set_format_options(tx: Tx, stage: Stage, options: Mapping[str, object], by: Actor) -> None:
    """Change these options and keep the rest. The caller holds the competition's lock."""
    _change(tx, stage.competition, stage, CheckedSetup.read({**setup_of(stage), **options}, stage.rules), by)


def _lock(tx: Tx, competition_id: str) -> Competition:
    competition = tx.lock(Competition, competition_id)
    for stage in competition.stages:
        tx.refresh(stage)
    return competition


def _check_colours(competition: Competition) -> None:
    if not competition.chooses_colours:
        raise Impossible(_("Sides do not keep a colour under these rules. Leave the colours out."), "colours")
    if len(set(competition.colours)) < len(competition.colours):
        raise Impossible(_("Two sides have the same colour. Give each its own."), "colours")


def _in_words(competition: Competition) -> dict[str, str]:
    return {
        _("Name"): competition.name,
        _("Players in a team"): str(competition.team_size),
        _("Entry fee"): format_money(competition.fee, competition.event.money),
        _("Colours"): ", ".join(colour(key).name for key in competition.colours),
    }


def _replace_stages(tx: Tx, competition: Competition, sent: Sequence[StageSetup], by: Actor) -> None:
    stages = list(competition.stages)
    for number, setup in enumerate((CheckedSetup.read(one, competition.rules) for one in sent), 1):
        if number <= len(stages):
            _change(tx, competition, stages[number - 1], setup, by)
        else:
            _insert_stage(tx, competition, number, setup)
            note(tx, competition.event_id, by, Action.added_stage, name=competition.name, number=number)
    for stage in stages[len(sent) :]:
        _remove(tx, competition, stage, by)
    if len(sent) < len(stages) and (last := stages[len(sent) - 1]).drawn_at and format_of(last).bracket:
        _make_last(tx, last, by)


def _make_last(tx: Tx, stage: Stage, by: Actor) -> None:
    """Nobody goes on from it now. A drawn bracket refuses, since it would be left without its final."""
    if format_of(stage).qualify:
        set_format_options(tx, stage, {"qualify": None}, by)


def _insert_stage(tx: Tx, competition: Competition, number: int, setup: CheckedSetup) -> None:
    place = {"event_id": competition.event_id, "competition_id": competition.id, "number": number}
    tx.insert(Stage(**place, **structs.asdict(setup)))


def _change(tx: Tx, competition: Competition, stage: Stage, setup: CheckedSetup, by: Actor) -> None:
    check_change(tx, competition, stage, setup)
    for label, old, new in differences(CheckedSetup.of(stage), setup):
        values = {"setting": label, "old": old, "new": new}
        note(
            tx, stage.event_id, by, Action.changed_stage, name=competition.name, number=stage.number, **values
        )
    for name, value in structs.asdict(setup).items():
        setattr(stage, name, value)


def _remove(tx: Tx, competition: Competition, stage: Stage, by: Actor) -> None:
    if stage.drawn_at:
        raise NotNow(_("Stage %(number)s has been drawn. Take the draw back first.", number=stage.number))
    note(tx, stage.event_id, by, Action.removed_stage, name=competition.name, number=stage.number)
    tx.delete(stage)
    tx.flush()


def _check_stages(tx: Tx, competition: Competition) -> None:
    """Check what holds between a competition and its stages, now that both are as they will be stored."""
    tx.flush()
    tx.expire(competition, ["stages"])
    formats = [format_of(stage) for stage in competition.stages]
    for before, format in zip([None, *formats], formats, strict=False):
        format.check_follows(before)
    needed = max(CheckedSetup.of(stage).smallest_squad for stage in competition.stages)
    if competition.team_size < needed:
        message = _(
            "These team ties need squads of at least %(needed)s. Raise the players in a team, "
            "or let each play more rubbers.",
            needed=needed,
        )
        raise Impossible(message, "team_size")
    if all(stage.rules != competition.rules for stage in competition.stages):
        competition.rules = competition.stages[0].rules
