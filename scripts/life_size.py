"""The dial's main screens on one sheet that prints at life size, for each panel."""

import base64
import io
from collections.abc import Mapping

from PIL import Image

from hardware.enclosure.dimensions import PANELS

MAIN_SCREENS = (
    *("play-at-once", "twelve-seated", "pick", "roll", "rolled"),
    *("reel", "offer-of-twelve", "decide-turned", "forced-bite", "reveal"),
    *("scores-after-bite", "winner", "menu", "story-moment", "join-table"),
    *("blanks", "steves-draw", "award", "hand-covered", "hand-card"),
    *("hand-in", "reading", "long-card-1", "names-european", "names-asian"),
)
_STYLE = """
@page { size: 210mm 279mm; margin: 12mm }  /* Fits both A4 and Letter. */
body { margin: 0; font: 3.2mm sans-serif }
h1, h2 { margin: 3mm 0 2mm; font-size: 4.2mm }
section { display: grid; grid-template-columns: repeat(5, 36mm); gap: 1.2mm }
figure { margin: 0; font-size: 2.4mm }
img { display: block; border: 1mm solid #000 }
.ruler { width: 100mm; border-bottom: 0.5mm solid; text-align: center }
"""


def page(screens: Mapping[str, Image.Image]) -> str:
    html = (
        f"<!doctype html><title>appledial at life size</title><style>{_STYLE}</style>"
        "<h1>appledial at life size</h1><p>Print at 100%, and hold it at arm's length, 350 mm."
        " These are the simulated panel's pixels. A real one glows, which paper cannot show."
        '<p class="ruler">This line should be 100 mm long.'
    )
    for inches, panel in PANELS.items():
        width, height = panel.active
        html += f'<h2>{inches}" panel: capitals of {9 * height / 64:.2f} mm</h2><section>'
        for name in MAIN_SCREENS:
            size = f"width: {width}mm; height: {height}mm"
            html += f'<figure><img style="{size}" src="{_data(screens[name])}">{name}</figure>'
        html += "</section>"
    return html


def _data(picture: Image.Image) -> str:
    """Enlarged first, or a viewer would blur its pixels."""
    png = io.BytesIO()
    picture.resize((picture.width * 6, picture.height * 6)).save(png, "png")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
