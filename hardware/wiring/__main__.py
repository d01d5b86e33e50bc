"""`python -m hardware.wiring`: redraw the diagram and the header map, and refill the tables.

The build guide lists the parts and wires that every dial needs. README.md lists the rest.
"""

import io
import shutil
from pathlib import Path

import click
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from hardware.wiring import harness, page

HERE = harness.SOURCE.parent
BUILD_GUIDE = HERE.parents[1] / "docs/building.md"


def texts() -> dict[Path, str]:
    """What each generated text file should hold."""
    model = harness.load()
    wires = harness.wires(model)
    extra_parts = harness.parts(model)
    basic_parts = extra_parts.pop(harness.ALWAYS)
    guide_tables = {
        "parts": page.basic_parts_table(basic_parts),
        "pins": page.pin_table([wire for wire in wires if not wire.optional]),
    }
    readme_tables = {
        "parts": page.extra_parts_table(extra_parts),
        "pins": page.pin_table([wire for wire in wires if wire.optional]),
    }
    return {
        BUILD_GUIDE: page.with_tables(BUILD_GUIDE, guide_tables),
        HERE / "README.md": page.with_tables(HERE / "README.md", readme_tables),
        HERE / "header.svg": page.header_map(wires),
    }


@click.command()
def main() -> None:
    """Make wiring.png, header.svg and the manual's parts and pin tables from wiring.yml."""
    try:
        files = texts()
    except Exception as error:  # WireViz raises plain Exceptions
        raise click.ClickException(f"Cannot make the pages from wiring.yml: {error}") from None
    if not shutil.which("dot"):
        raise click.ClickException("Drawing needs Graphviz. Install it so that `dot` is on PATH.")
    for path, text in files.items():
        path.write_text(text, encoding="utf-8", newline="\n")
    # Graphviz's pixels differ between versions, so the picture names the source that it shows.
    info = PngInfo()
    info.add_text("source", harness.fingerprint())
    diagram = Image.open(io.BytesIO(harness.load().png)).convert("RGB")
    diagram.save(HERE / "wiring.png", pnginfo=info, optimize=True)
    click.echo(f"Wrote wiring.png, header.svg and the tables of README.md in {HERE}.")
    click.echo(f"Wrote the tables of {BUILD_GUIDE}.")


if __name__ == "__main__":
    main()
