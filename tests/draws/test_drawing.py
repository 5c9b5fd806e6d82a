from tests.rigs.stories import draw, new_competition


def test_smoke(api):
    competition = new_competition(api, entries=13)
    assert [match["status"] for match in draw(api, competition)] == ["ready"] * 4 + ["waiting"]
    api.post(f"/competitions/{competition['id']}/draw", expect=409)
    swiss = new_competition(api, entries=7, rules="icf", team_size=1, stages=[{"format": "swiss"}])
    assert len(draw(api, swiss)) == 3
