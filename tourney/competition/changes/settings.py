"""Changing how a competition is played. It reaches only what is still to be played."""

from tourney.competition import lifecycle
from tourney.events import competitions
from tourney.events.schemas import CompetitionChanges
from tourney.events.stage_setup import StageSetup
from tourney.events.tables import Competition, Stage
from tourney.storage.transaction import Tx
from tourney.web.actor import Actor


def change_competition(tx: Tx, competition_id: str, changes: CompetitionChanges, by: Actor) -> Competition:
    lifecycle.keep_terms(tx, tx.lock(Competition, competition_id))
    competition = competitions.change_competition(tx, competition_id, changes, by)
    lifecycle.settle(tx, competition, by)
    return competition


def change_stage(tx: Tx, stage_id: str, sent: StageSetup, by: Actor) -> Stage:
    lifecycle.keep_terms(tx, tx.lock(Competition, tx.find(Stage, stage_id).competition_id))
    stage = competitions.change_stage(tx, stage_id, sent, by)
    lifecycle.settle(tx, stage.competition, by)
    return stage
