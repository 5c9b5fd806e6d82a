"""QR codes."""

import re
from functools import lru_cache
from typing import NamedTuple

import zxingcpp
from markupsafe import Markup

MARGIN = 3
"""The white around a code, in its squares."""
_RECTANGLE = re.compile(r"M(\d+) (\d+)h(\d+)v(\d+)h-\d+Z")


class QrCode(NamedTuple):
    squares: int
    """Along one side, without the margin."""
    path: str
    """Its dark rectangles, as an SVG path."""

    @classmethod
    def of(cls, text: str) -> "QrCode":
        # Trying every mask takes longer than all the rest.
        code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M", data_mask=2)
        svg = code.to_svg(add_quiet_zones=False)
        return cls(
            int(svg.split('<svg width="')[1].partition('"')[0]), svg.split(' d="')[1].partition('"')[0]
        )

    def rectangles(self) -> list[tuple[str, str, str, str]]:
        """Left, top, width and height."""
        return _RECTANGLE.findall(self.path)


@lru_cache(maxsize=1024)
def qr(text: str) -> Markup:
    """An SVG that fills its container."""
    code = QrCode.of(text)
    side = code.squares + 2 * MARGIN
    return Markup(
        '<svg class="qr-code" viewBox="-{0} -{0} {1} {1}" shape-rendering="crispEdges">'
        '<path fill="#fff" d="M-{0} -{0}h{1}v{1}h-{1}z"/><path d="{2}"/></svg>'
    ).format(MARGIN, side, code.path)
