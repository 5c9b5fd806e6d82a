"""What a match, and the way it ended, are called."""

from engine.formats import fixture_name
from engine.match import Ending
from engine.words import N_, _
from tourney.competition.matches.tables import Match, Status

_ENDINGS: dict[Ending, str] = {
    "played": N_("Finished"),
    "time": N_("Time ran out"),
    "sudden_death": N_("Sudden death"),
    "decision": N_("Umpire's decision"),
    "conceded": N_("Conceded"),
    "walkover": N_("Walkover"),
    "double_walkover": N_("Nobody came"),
    "retirement": N_("Retirement"),
    "disqualification": N_("Disqualification"),
}
_STATUSES: dict[Status, str] = {
    "waiting": N_("Waiting"),
    "ready": N_("Ready"),
    "playing": N_("Live"),
    "over": N_("To be confirmed"),
    "finished": N_("Finished"),
    "void": N_("Void"),
    "bye": N_("Bye"),
    "unneeded": N_("Not needed"),
}


def title_of(match: Match) -> str:
    name = fixture_name(match.fixture)
    return _("%(tie)s, rubber %(number)s", tie=name, number=match.number) if match.parent_id else name


def status_in_words(match: Match) -> str:
    if match.status == "finished" and match.result:
        return _(_ENDINGS[match.result.ending])
    if match.status == "ready" and match.is_called:
        return _("Called")
    if match.status == "playing" and match.state:
        if match.state.sudden_death or match.state.undecided:
            return _("Sudden death")
        if match.state.paused:
            return _("Paused")
    return _(_STATUSES[match.status])
