"""QR codes."""

from functools import lru_cache

import zxingcpp
from markupsafe import Markup

MARGIN = 3
"""The white around a code, in its squares."""


def _code(text: str) -> zxingcpp.Barcode:
    # Trying every mask takes longer than all the rest.
    return zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M", data_mask=2)


def qr_rows(text: str) -> list[bytes]:
    """Without the margin. A byte is a square, and 0 is dark."""
    image = memoryview(_code(text).to_image(add_quiet_zones=False))  # type: ignore[arg-type]
    squares, side = image.tobytes(), len(image)
    return [squares[start : start + side] for start in range(0, len(squares), side)]


@lru_cache(maxsize=1024)
def qr(text: str) -> Markup:
    """An SVG that fills its container."""
    svg = _code(text).to_svg(add_quiet_zones=False)
    side = int(svg.split('<svg width="')[1].partition('"')[0]) + 2 * MARGIN
    return Markup(
        '<svg class="qr-code" viewBox="-{0} -{0} {1} {1}" shape-rendering="crispEdges">'
        '<path fill="#fff" d="M-{0} -{0}h{1}v{1}h-{1}z"/><path d="{2}"/></svg>'
    ).format(MARGIN, side, svg.split(' d="')[1].partition('"')[0])
