"""Making an uploaded picture into a logo that is small enough to go with every printout."""

import struct
from io import BytesIO

from PIL import Image, ImageFile, ImageOps

from engine.refusals import Impossible
from engine.words import _

MOST_MEGABYTES = 5
MOST_PIXELS_ACROSS = 5000
MOST_BODY_BYTES = 20_000_000
"""Well over the limit, so that a photograph which is too large is told so beside its field."""
_KEPT_PIXELS = 800
_NEARLY_WHITE = 245


def small_png(file: bytes) -> bytes:
    """Upright, on white as it will be on paper, and with nothing of the file but its pixels."""
    if len(file) > MOST_MEGABYTES * 1_000_000:
        message = _("The logo is larger than %(most)s MB. Save a smaller copy.", most=MOST_MEGABYTES)
        raise Impossible(message, "file")
    picture = _decoded(file)
    picture.thumbnail((_KEPT_PIXELS, _KEPT_PIXELS))
    logo = Image.new("RGB", picture.size, "white")
    logo.paste(picture, mask=picture)
    if not any(logo.convert("L").histogram()[:_NEARLY_WHITE]):
        raise Impossible(_("The logo would not show on white paper. Choose a darker version."), "file")
    png = BytesIO()
    logo.quantize().save(png, "PNG", optimize=True)
    return png.getvalue()


def size_of(png: bytes) -> tuple[int, int]:
    """In pixels, from its header."""
    width, height = struct.unpack_from(">II", png, 16)
    return width, height


def _decoded(file: bytes) -> Image.Image:
    ImageFile.LOAD_TRUNCATED_IMAGES = False  # Importing WeasyPrint turns it on for the whole process.
    try:
        with Image.open(BytesIO(file), formats=("PNG", "JPEG")) as opened:
            if max(opened.size) > MOST_PIXELS_ACROSS:
                raise _too_many_pixels()
            picture = ImageOps.exif_transpose(opened)
            if picture.mode == "I;16":  # Converting would clip its greys to white.
                picture = picture.point(lambda grey: grey / 256)
            return picture.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except (OSError, SyntaxError, ValueError, struct.error) as error:
        message = _("The logo is not a PNG or JPEG picture, or it is damaged. Save it again as one of those.")
        raise Impossible(message, "file") from error


def _too_many_pixels() -> Impossible:
    message = _(
        "The logo is more than %(most)s pixels wide or high. Save a smaller copy.", most=MOST_PIXELS_ACROSS
    )
    return Impossible(message, "file")
