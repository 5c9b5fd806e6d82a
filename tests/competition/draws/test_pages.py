import html
import re
from xml.etree import ElementTree

from tests.competition.running import Running
from tests.rigs.people import signed_in
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, new_competition


def follow(visitor, words):
    """Open the first link that holds these words."""
    links = re.findall(r'<a\b[^>]*href="([^"]*)"[^>]*>(.*?)</a>', visitor.page.text, re.DOTALL)
    return visitor.open(
        str(visitor.page.url.join(html.unescape(next(href for href, text in links if words in text))))
    )


@sqlite_only
def test_an_organizer_compares_plans_publishes_what_was_shown_and_takes_it_back(service, api):
    heats, organizer = Running(api, 0, {"format": "heats"}), signed_in(service)
    page = f"/manage{heats.url}/draw"
    assert "needs at least two entries" in organizer.open(page)
    for _ in range(9):
        heats.enter()
    text = organizer.open(page)
    assert "9 entries have not paid: Team 1, Team 2" in text
    assert "Byes for the top seeds 3 matches · about 30 min 2 matches → final of 4 Chosen Recommended" in text
    assert "about 1 h 3 matches → 2 matches → final of 4" in text

    assert "final of 3 Chosen" in follow(organizer, "Everyone plays")
    assert "The draw is published" in organizer.submit(page)
    assert heats.round(1) == [[1, 6, 7], [2, 5, 8], [3, 4, 9]]

    assert "You took a draw back" in organizer.submit(f"{page}/take-back")
    assert heats.matches() == []
    organizer.submit(f"{page}/restore")
    late = heats.enter()
    assert "1 entry is not in the draw" in organizer.open(page)
    assert "1 match changes: Heat 1" in organizer.open(f"{page}/change?admit={late}&into=")
    organizer.submit(f"{page}/change")
    assert heats.round(1)[0] == [1, 6, 7, 10]
    assert "Heat 1 is full" in organizer.open(
        f"{page}/change?move={heats.ids[2]}&into={heats['Heat 1']['id']}"
    )


@sqlite_only
def test_the_page_keeps_a_plan_that_was_set_up_and_publishes_changes_made_by_hand(service, api):
    heats, organizer = Running(api, 9, {"format": "heats", "byes": False}), signed_in(service)
    page, (one, two, three) = f"/manage{heats.url}/draw", heats.ids[1:4]
    assert "final of 3 Chosen" in organizer.open(page)
    swap = f"{page}?adjustments.0.swap={one}&adjustments.0.swap={two}"
    assert "from another heat" in organizer.open(
        f"{swap}&adjustments.1.move={two}&adjustments.1.into=heat-1-1"
    )
    assert "1 change by hand" in follow(organizer, "Back to the draw")
    assert "2 changes" in organizer.open(f"{swap}&adjustments.1.move={three}&adjustments.1.into=heat-1-1")
    follow(organizer, "Undo")
    organizer.submit(page)
    assert heats.round(1) == [[2, 6, 7], [1, 5, 8], [3, 4, 9]]


@sqlite_only
def test_a_disqualified_entry_is_not_on_the_podium(service, api):
    final = Running(api, 2, {"format": "knockout"}).draw()
    api.post(f"/entries/{final.ids[2]}/withdrawal", {"disqualified": True})
    visitor = service.visitor()
    visitor.open(f"/c/{final.id}")
    assert visitor.page.text.count('class="place-') == 1


@sqlite_only
def test_a_swiss_round_is_paired_by_hand_from_the_page(service, api):
    swiss, organizer = Running(api, 3, {"format": "swiss"}), signed_in(service)
    page = f"/manage{swiss.url}/draw"
    organizer.open(page)
    pairs = {"pairs.0.0": "Team 3", "pairs.0.1": "Team 1", "pairs.1.0": "Team 2", "pairs.1.1": ""}
    assert "No entry is called “Tem 1”" in organizer.submit(
        f"{page}/by-hand", pairs | {"pairs.0.1": "Tem 1"}, 400
    )
    organizer.submit(f"{page}/by-hand", pairs)
    assert swiss.round(1) == [[3, 1]]
    assert "Team 2 Bye" in service.visitor().open(f"/c/{swiss.id}")


@sqlite_only
def test_a_correction_shows_its_effect_before_it_is_made(service, api):
    knockout, organizer = Running(api, 4, {"format": "knockout"}).draw(), signed_in(service)
    knockout.play_by_seed()
    page = f"/manage/matches/{knockout['Semi-final 1']['id']}/correct"
    organizer.open(page)
    assert "score is missing" in organizer.submit(page, {"games.0.0": "12", "games.0.1": ""}, 400)
    text = organizer.submit(page, {"games.0.0": "12", "games.0.1": "25"})
    assert "1 later match has already started Final Team 4 instead of Team 1." in text
    assert knockout.seeds("Final") == [1, 2]

    confirm = organizer.page.url.raw_path.decode()
    assert "can keep it or void it" in organizer.submit(confirm, {"reason": "Misread"}, 409)
    assert "The result is corrected" in organizer.submit(confirm, {"reason": "Misread", "downstream": "void"})
    assert knockout.seeds("Final") == [4, 2]
    assert "Misread 12–25" in organizer.open(page)


@sqlite_only
def test_the_public_bracket_finds_a_player_and_ends_on_a_podium(service, api):
    heats, visitor = Running(api, 8, {"format": "heats"}), service.visitor()
    api.patch(f"/entries/{heats.ids[1]}", {"name": "<b>Rooks</b> & Co"})
    assert "has not been made yet 8 entries so far" in visitor.open(f"/c/{heats.id}")
    heats.draw()
    assert "Winner of Heat 1" in visitor.open(f"/c/{heats.id}")
    assert "Nobody here has that name" in visitor.open(f"/c/{heats.id}?q=zz")

    heats.play_by_seed()
    assert "<b>Rooks</b> & Co 1 Team 2 2 Team 3 3" in visitor.open(f"/c/{heats.id}?q=meher+1")
    assert visitor.page.text.count(f'<li data-entry="{heats.ids[1]}" class="marked ') == 2
    assert visitor.page.text.count(f'<path data-entry="{heats.ids[1]}" class="marked ') == 1

    picture = visitor.http.get(f"/c/{heats.id}/bracket.svg")
    assert picture.headers["content-type"].startswith("image/svg+xml")
    assert "<b>Rooks</b> & Co" in "".join(ElementTree.fromstring(picture.content).itertext())


@sqlite_only
def test_the_organizers_matches_come_in_pages_with_those_to_play_first_and_are_searched_whole(service, api):
    competition = new_competition(api, entries=16, rules="icf", stages=[{"format": "round_robin"}])
    first, *_others = draw(api, competition)
    log(api, first, "walkover", absent=[0])
    organizer, path = signed_in(service), f"/manage/competitions/{competition['id']}/matches"

    def count(query, words):
        return organizer.open(path + query).count(words)

    assert (count("", "Enter the result"), count("", "Walkover")) == (96, 0)
    assert (count("?page=2", "Enter the result"), count("?page=2", "Walkover")) == (23, 1)
    assert count("?q=Team+13", "Enter the result") == 15
