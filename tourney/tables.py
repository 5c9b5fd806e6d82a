"""Every feature's tables together, for what works on a whole database."""

import tourney.access.tables
import tourney.competition.draws.tables
import tourney.competition.log.tables
import tourney.competition.matches.tables
import tourney.competition.ties.tables
import tourney.entries.tables
import tourney.events.tables
import tourney.fees.tables
import tourney.floor.tables
import tourney.mirror.tables
import tourney.pad.tables
import tourney.play.tables
import tourney.printing.tables
import tourney.profiles.tables
import tourney.rehearsal.tables
import tourney.seasons.tables
import tourney.sol.tables  # noqa: F401
from tourney.storage.columns import Base

TABLES = Base.metadata.sorted_tables
"""Each comes after those that it points at."""
