from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import select, text

from engine.match import entries
from tests.competition.running import Running
from tests.rigs.service import postgres_only, sqlite_only
from tests.rigs.stories import log
from tourney.access.history import in_words
from tourney.access.tables import HistoryLine
from tourney.competition.log.schemas import Submission
from tourney.competition.log.service import submit
from tourney.web.actor import STRANGER

KNOCKOUT = {"format": "knockout"}
REVERSED = {"games": [[12, 25]]}


def history(service):
    with service.db.reading() as tx:
        return [in_words(change) for change in tx.scalars(select(HistoryLine))]


def test_reversing_a_quarter_final_lists_and_voids_only_what_followed_from_it(service, api):
    knockout = Running(api, 8, KNOCKOUT).draw()
    knockout.play_by_seed(round=1)
    knockout.play_by_seed(round=2)
    before, semi = knockout.matches(), knockout["Semi-final 1"]

    refusal = knockout.correct("Quarter-final 1", REVERSED, expect=409)
    assert "Semi-final 1" in refusal["detail"]
    assert [match["id"] for match in refusal["matches"]] == [semi["id"]]
    assert knockout.matches() == before

    assert knockout.correct("Quarter-final 1", REVERSED, downstream="void")["result"]["places"] == [2, 1]
    assert [match["id"] for match in knockout.matches("void")] == [semi["id"]]
    assert (knockout["Semi-final 1"]["status"], knockout.seeds("Semi-final 1")) == ("ready", [8, 4])
    assert (knockout["Semi-final 2"]["status"], knockout.seeds("Final")) == ("finished", [None, 2])
    assert api.get(f"/matches/{semi['id']}/log")["items"]
    assert {
        "Corrected Quarter-final 1: The sheet was misread",
        "Voided Semi-final 1, which followed from it.",
    } <= set(history(service))

    knockout.play_by_seed()
    assert knockout.seeds("Final") == [4, 2]


@sqlite_only
def test_a_score_changed_after_the_final_is_a_new_version_and_the_bracket_stays(api):
    knockout = Running(api, 4, KNOCKOUT).draw()
    knockout.play_by_seed()
    final, semi = knockout["Final"], knockout["Semi-final 1"]
    refusal = knockout.correct(semi, {"games": [[99, 3]]}, expect=400)
    assert "99" in refusal["detail"]
    assert refusal["field"].startswith("result.games")
    assert knockout.correct(semi, {"games": [[25, 21]]})["games"] == [[25, 21]]
    assert knockout["Final"] == final
    versions = api.get(f"/matches/{semi['id']}/corrections")["items"]
    assert [(one["result"]["games"], one["reason"]) for one in versions] == [
        ([[25, 12]], ""),
        ([[25, 21]], "The sheet was misread"),
    ]


@sqlite_only
def test_a_kept_match_plays_on_and_its_entry_is_not_also_in_the_losers_bracket(api):
    double = Running(api, 4, {"format": "double_elimination"}).draw()
    double.log("Winners' round 1, match 1", "result", games=[[25, 12]])
    double.log("Winners' round 1, match 2", "result", games=[[25, 12]])
    double.log("Winners' round 2, match 1", "toss")
    double.correct("Winners' round 1, match 1", REVERSED, downstream="keep")
    assert sorted(double.round(2)) == [[1, 2], [4, 3]]
    double.play_by_seed()
    assert (double.due()["step"], len(double.matches())) == ("complete", 6)


def test_a_double_walkover_passes_a_walkover_on_until_it_is_undone(api):
    knockout = Running(api, 8, KNOCKOUT).draw()
    knockout.log("Quarter-final 1", "result", games=[[25, 12]])
    knockout.log("Quarter-final 2", "walkover", absent=[0, 1])
    assert (knockout["Semi-final 1"]["result"]["ending"], knockout.seeds("Final")) == ("walkover", [1, None])
    assert "was settled" in knockout.correct("Semi-final 1", REVERSED, expect=409)["detail"]

    assert knockout.log("Quarter-final 2", "undo")["status"] == "ready"
    assert (knockout["Semi-final 1"]["status"], knockout.seeds("Final")) == ("waiting", [None, None])


@sqlite_only
def test_a_walkover_is_not_undone_behind_a_match_that_has_started_unless_that_is_voided(api):
    knockout = Running(api, 4, KNOCKOUT).draw()
    semi = knockout.log("Semi-final 1", "walkover", absent=[1])
    knockout.play_by_seed()
    assert "Final" in log(api, semi, "undo", expect=409)["detail"]
    knockout.correct(semi, None, downstream="keep", expect=409)
    knockout.correct(semi, None, downstream="void")
    assert [match["status"] for match in knockout.matches()] == ["ready", "finished", "waiting"]


@sqlite_only
def test_disqualification_in_the_winners_bracket_settles_the_losers_match(api):
    double = Running(api, 4, {"format": "double_elimination"}).draw()
    double.log("Winners' round 1, match 1", "result", absent=[1], absence="disqualification")
    double.log("Winners' round 1, match 2", "result", games=[[25, 12]])
    result = double["Losers' round 1, match 1"]["result"]
    assert (result["ending"], result["places"]) == ("disqualification", [2, 1])


@sqlite_only
def test_a_correction_in_a_group_reseats_the_knockout_or_asks_if_that_has_started(api):
    groups = Running(api, 4, {"format": "round_robin", "groups": 2, "qualify": 2}, KNOCKOUT).draw()
    groups.play_by_seed()
    assert groups.draw().round(1, stage=2) == [[1, 3], [2, 4]]
    group = groups["Group A, round 1, match 1"]
    effect = api.post(f"/matches/{group['id']}/corrections/preview", {"result": REVERSED})
    assert ([match["name"] for match in effect["reseated"]], effect["started"]) == (
        ["Semi-final 1", "Semi-final 2"],
        [],
    )
    groups.correct(group, REVERSED)
    assert groups.round(1, stage=2) == [[4, 3], [2, 1]]

    groups.log("Semi-final 1", "toss")
    groups.correct(group, {"games": [[25, 12]]}, expect=409)
    groups.correct(group, {"games": [[25, 12]]}, downstream="keep")
    groups.correct(group, {"games": [[25, 11]]})
    assert groups.round(1, stage=2) == [[4, 3], [2, 1]]


@sqlite_only
def test_published_swiss_rounds_are_not_paired_again_and_their_walkovers_stand(api):
    swiss = Running(api, 6, {"format": "swiss", "rounds": 3}).draw()
    api.post(f"/entries/{swiss.ids[6]}/withdrawal")
    swiss.play_by_seed()
    second = swiss.draw().round(2)
    swiss.correct("Round 1, match 1", {"games": [[0, 25]]})
    api.post(f"/entries/{swiss.ids[6]}/reinstatement")
    assert swiss.round(2) == second
    assert {match["status"] for match in swiss.matches(round=1)} == {"finished"}


@sqlite_only
def test_a_withdrawal_does_not_take_away_a_win_that_waits_to_be_confirmed(api):
    heats = Running(api, 2, {"format": "heats"}).draw()
    for type, fields in (
        ("toss", {"seat": 0}),
        ("start", {}),
        ("stroke", {"pocketed": [1, 0]}),
        ("time_up", {}),
    ):
        heats.log("Final", type, **fields)
    api.post(f"/entries/{heats.ids[1]}/withdrawal")
    assert heats.log("Final", "confirm")["result"]["places"] == [1, 2]


@postgres_only
def test_a_correction_waits_for_a_match_that_is_starting_and_then_asks(service, api):
    knockout = Running(api, 4, KNOCKOUT).draw()
    knockout.play_by_seed(round=1)
    semi, final = knockout["Semi-final 1"], knockout["Final"]

    with ThreadPoolExecutor(1) as pool, service.db.writing() as tx:
        submit(tx, final["id"], Submission("toss", 0, entries.Toss()), STRANGER)
        body = {"result": REVERSED, "reason": "Misread"}
        answer = pool.submit(api.http.post, f"/matches/{semi['id']}/corrections", json=body)
        while not tx.scalar(
            text("SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        ):
            assert not answer.done()

    assert (answer.result().status_code, knockout.seeds("Final")) == (409, [1, 2])
