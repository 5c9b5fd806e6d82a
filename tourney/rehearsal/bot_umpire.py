"""What an umpire would enter next at a table of bots. It runs in a worker."""

from collections.abc import Sequence
from random import Random

from msgspec import structs

from engine.bots import BOTS, play_board, sudden_death_shot
from engine.match import LogEntry, State, Terms, entries, rules_of


def next_entries(terms: Terms, state: State, levels: Sequence[str], seed: str, reason: str) -> list[LogEntry]:
    """Up to the end of the board in play. `reason` is given for a decision."""
    bots, rules = [BOTS[level] for level in levels], rules_of(terms)
    if state.protests:
        return [entries.ProtestRuling(upheld=False)]
    if state.status == "over":
        return [entries.Confirm()]
    if state.status == "ready":
        present = [side for side in range(terms.sides) if side not in state.absent]
        return [entries.Start()] if state.toss else [entries.Toss(winner=Random(seed).choice(present))]
    if tie := state.sudden_death:
        scored = sudden_death_shot(rules, state.position, tie.next, bots[tie.next], seed)
        return [entries.SuddenDeath(side=tie.next, scored=scored)]
    if state.undecided:
        return [entries.Decision(winner=Random(seed).choice(state.undecided), reason=reason)]
    if state.paused:
        return [entries.Resume()]
    return [
        entries.Stroke(**structs.asdict(move.stroke))
        for move in play_board(rules, state.position, bots, seed)
    ]
