"""Read a PDF back, as a person or a phone's camera would."""

from contextlib import closing
from io import BytesIO

import pikepdf
import pypdfium2
import zxingcpp


def page_texts(pdf):
    """The text of each page, with every run of white space as one space."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def page_images(pdf, dpi=100):
    """Each page as a Pillow image."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [page.render(scale=dpi / 72).to_pil().copy() for page in document]


def spot(pdf, words):
    """Where they first start on the first page, in points from the left and from the bottom."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        text = document[0].get_textpage()
        return text.get_charbox(text.search(words, match_case=True).get_next()[0])[:2]


def scan(image):
    """What the QR codes in an image say, from the top down."""
    codes = zxingcpp.read_barcodes(image, formats=zxingcpp.BarcodeFormat.QRCode)
    codes.sort(key=lambda code: (code.position.top_left.y, code.position.top_left.x))
    return [code.text for code in codes]


def qr_codes(pdf):
    """For each page, what its QR codes say."""
    return [scan(image) for image in page_images(pdf, dpi=150)]


def picture_sizes(pdf):
    """For each page, the width and height of each picture on it, in whole millimetres."""

    def size(picture):
        matrix = picture.get_matrix()
        return round(matrix.a * 25.4 / 72), round(matrix.d * 25.4 / 72)

    pictures = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [[size(picture) for picture in page.get_objects(pictures)] for page in document]


def embedded_pictures(pdf):
    """How many pictures the file holds, however often each is shown."""
    with pikepdf.open(BytesIO(pdf)) as book:
        return sum(
            isinstance(one, pikepdf.Stream) and one.get("/Subtype") == "/Image" for one in book.objects
        )
