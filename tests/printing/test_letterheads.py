"""An organizer's logo and signatories, from the upload to the ink."""

from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from engine.refusals import Impossible
from tests.printing.stories import RED, picture, set_logo
from tests.rigs.files import send
from tests.rigs.needs import need_pango
from tests.rigs.paper import embedded_pictures, page_images, page_texts, picture_sizes
from tests.rigs.people import signed_in
from tests.rigs.service import Service, sqlite_only
from tests.rigs.stories import draw, log, new_competition, new_event
from tourney.printing.logos import small_png

SIGNATORIES = [
    {"name": "Meher Irani", "title": "President"},
    {"name": "Joel Dias", "title": "Chief referee"},
    {"name": "Sana Khan", "title": ""},
]
SIGNED = "Meher Irani President Joel Dias Chief referee Sana Khan"


def kept(file):
    return Image.open(BytesIO(small_png(file))).convert("RGB")


def test_a_logo_is_kept_small_and_in_its_own_shape():
    logo = kept(picture((3000, 1500), kind="JPEG"))

    assert logo.size == (800, 400)
    assert logo.getpixel((400, 200)) == pytest.approx(RED, abs=3)


def test_a_photograph_is_turned_upright_and_loses_its_notes():
    notes = Image.Exif()
    notes.update({0x0112: 6, 0x013B: "Ravi's phone"})
    file = picture((40, 20), kind="JPEG", exif=notes)

    assert kept(file).size == (20, 40)
    assert b"Ravi" in file and b"Ravi" not in small_png(file)


def test_what_is_transparent_becomes_white():
    assert kept(picture(mode="RGBA", colour=(0, 0, 0, 128))).getpixel((0, 0)) == (127, 127, 127)


def test_sixteen_bit_greys_keep_their_shade():
    assert kept(picture(mode="I;16", colour=0x4000)).getpixel((0, 0)) == (64, 64, 64)


REFUSED = {
    "empty": (b"", "not a PNG or JPEG"),
    "drawing": (b"<svg/>", "not a PNG or JPEG"),
    "gif": (picture(kind="GIF"), "not a PNG or JPEG"),
    "cut short": (picture()[:200], "damaged"),
    "heavy": (picture() + bytes(5_000_000), "larger than 5 MB"),
    "wide": (picture((5001, 1)), "more than 5000 pixels"),
    "white": (picture(mode="RGBA", colour="white"), "would not show on white paper"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_picture_that_cannot_be_a_logo_is_refused_with_the_reason(case):
    file, reason = REFUSED[case]

    with pytest.raises(Impossible) as refusal:
        small_png(file)

    assert reason in refusal.value.message


def test_a_refused_logo_leaves_the_last_one(api):
    event = new_event(api)
    set_logo(api, event["id"])

    problem = api.put(f"/events/{event['id']}/logo", {"file": b64encode(b"A letter").decode()}, expect=400)

    assert problem["field"] == "file"
    assert Image.open(BytesIO(api.get(f"/events/{event['id']}/logo"))).size == (400, 200)


@sqlite_only
def test_the_logo_is_on_every_page_and_in_each_file_once(api):
    need_pango()
    competition = new_competition(api, entries=8)
    draw(api, competition)
    set_logo(api, competition["event"])
    home = f"/competitions/{competition['id']}"

    sheets = api.get(f"{home}/score-sheets.pdf")
    certificates = api.get(f"{home}/certificates.pdf", places=0)

    assert picture_sizes(sheets) == [[(16, 8)]] * 3
    assert picture_sizes(certificates) == [[(64, 32)]] * 16
    assert picture_sizes(api.get(f"{home}/entries.pdf")) == [[(24, 12)]]
    assert embedded_pictures(sheets) == embedded_pictures(certificates) == 1
    assert page_images(sheets, dpi=25.4)[0].getpixel((18, 287)) == RED
    page = api.get(f"{home}/score-sheets.pdf", as_page=True)
    assert (page.count(b"data:image/png"), page.count(b'href="#logo"')) == (1, 3)


@sqlite_only
def test_a_public_printout_follows_the_logo(service, api):
    need_pango()
    competition = new_competition(api)
    rules, stranger = f"/competitions/{competition['id']}/rules.pdf", service.api()
    set_logo(api, competition["event"])
    assert embedded_pictures(stranger.get(rules)) == 1

    api.delete(f"/events/{competition['event']}/logo")

    assert embedded_pictures(stranger.get(rules)) == 0
    api.get(f"/events/{competition['event']}/logo", expect=404)


@sqlite_only
@pytest.mark.parametrize("stage", [{"format": "heats"}, {"format": "league", "rounds": 1}])
def test_signatories_sign_certificates_and_only_final_standings(api, stage):
    need_pango()
    competition = new_competition(api, entries=4, stages=[stage])
    [match] = draw(api, competition)

    def first_page(file, **query):
        return page_texts(api.get(f"/competitions/{competition['id']}/{file}.pdf", **query))[0]

    assert "Organizer Chief umpire" in first_page("certificates", places=0)
    api.put(f"/events/{competition['event']}/signatories", {"signatories": SIGNATORIES})
    assert "Meher Irani" not in first_page("standings")
    log(api, match, "result", left=[0, 2, 3, 5])

    assert SIGNED in first_page("standings")
    assert SIGNED in first_page("certificates")
    assert "Chief umpire" not in first_page("certificates")
    assert "Meher Irani" not in first_page("standings", round=1)


def test_there_are_at_most_three_signatories(api):
    four = {"signatories": [*SIGNATORIES, {"name": "Kabir"}]}

    assert api.put(f"/events/{new_event(api)['id']}/signatories", four, expect=400)["field"] == "signatories"


def test_an_event_file_carries_the_logo_and_signatories(api, tmp_path):
    id = new_event(api)["id"]
    set_logo(api, id)
    api.put(f"/events/{id}/signatories", {"signatories": SIGNATORIES})

    with Service(str(tmp_path / "laptop.db")) as laptop:
        send(venue := laptop.owner(), "/event-files", api.get(f"/events/{id}/file"))

        assert venue.get(f"/events/{id}/letterhead") == {"has_logo": True, "signatories": SIGNATORIES}
        assert venue.get(f"/events/{id}/logo") == api.get(f"/events/{id}/logo")


@sqlite_only
def test_an_organizer_sets_them_from_the_print_page(service, api):
    event = new_event(api)
    home, organizer = f"/manage/events/{event['id']}", signed_in(service, "organizer", event)
    assert "Logo and signatories" in organizer.open(f"{home}/print")
    assert "Logo and signatories" not in signed_in(service, "desk", event).open(f"{home}/print")
    assert "up to 5 MB" in organizer.open(f"{home}/letterhead")

    heavy = {"file": ("logo.png", bytes(6_000_000))}
    assert "larger than 5 MB" in organizer.submit(f"{home}/logo", files=heavy, expect=400)
    assert "Remove the logo" in organizer.submit(f"{home}/logo", files={"file": ("logo.png", picture())})
    typed = {f"signatories.{number}.{key}": "" for number in range(3) for key in ("name", "title")}
    typed["signatories.1.title"] = "President"
    assert "needs a name" in organizer.submit(f"{home}/signatories", typed, expect=400)
    organizer.submit(f"{home}/signatories", typed | {"signatories.1.name": "Meher Irani"})

    letterhead = f"/events/{event['id']}/letterhead"
    assert api.get(letterhead) == {"has_logo": True, "signatories": SIGNATORIES[:1]}
    organizer.submit(f"{home}/logo/removal")
    assert api.get(letterhead) == {"has_logo": False, "signatories": SIGNATORIES[:1]}
