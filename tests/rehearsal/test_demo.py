from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from tourney import demo
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import state_of
from tourney.settings import Settings
from tourney.web.site import Site


def state_of_play(database):
    with ThreadPoolExecutor(1) as thread:  # Playwright may have left a loop running in this one.
        thread.submit(demo.prepare, str(database), datetime(2026, 2, 3, 9, tzinfo=UTC)).result()
    with closing(Site.open(Settings(database=str(database)))) as site, site.db.reading() as tx:
        return {match.key: state_of(match) for match in tx.scalars(select(Match).where(Match.seq > 0))}


@pytest.mark.slow
def test_the_demo_is_in_full_swing_and_the_same_every_time(tmp_path):
    first, second = state_of_play(tmp_path / "first.db"), state_of_play(tmp_path / "second.db")

    assert {"playing", "finished"} <= {state.status for state in first.values()}
    assert first == second
