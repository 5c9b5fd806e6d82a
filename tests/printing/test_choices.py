from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, new_competition


@sqlite_only
def test_a_choice_that_a_printout_cannot_follow_is_refused(api):
    competition = new_competition(api, entries=5)
    draw(api, competition)
    path = f"/competitions/{competition['id']}"

    assert api.get(f"{path}/bracket.pdf", round=2, expect=400)["field"] == "round"
    assert api.get(f"{path}/entries.pdf", compact="true", expect=400)["field"] == "compact"
    assert api.get(f"{path}/results.csv", stage=1, round=1)
