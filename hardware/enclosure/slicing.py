"""`python -m hardware.enclosure.slicing`: weigh and time each STL file with PrusaSlicer."""

import hashlib
import re
import shutil
import subprocess
from configparser import ConfigParser
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click

HERE = Path(__file__).parent
_PROFILES = "share/PrusaSlicer/profiles/PrusaResearch.ini"
PRESETS = (
    "printer:Original Prusa i3 MK3S & MK3S+",
    "print:0.20mm QUALITY @MK3",
    "filament:Generic PLA",
)
SETTINGS = {"perimeters": "3", "fill_density": "10%", "fill_pattern": "adaptivecubic"}
"""Where README.md's advice differs from those presets.

Most of the weight is in the walls, which take the screws and the knocks. Hollowing a thick part
would only trade its sparse infill for more wall.
"""
TOTALS = {
    "The apple": ("top", "bottom", "hood-1.3", "tray-1.3", "saddle", "stem", "leaf"),
    "The book": ("book-front", "book-pages", "book-back"),
}
_TABLE = re.compile(r"<!-- sliced .*<!-- /sliced -->", re.DOTALL)


@dataclass(frozen=True)
class Print:
    grams: float
    metres: float
    minutes: float

    def __str__(self) -> str:
        hours, minutes = divmod(round(self.minutes), 60)
        time = f"{hours} h {minutes:02} min" if hours else f"{minutes} min"
        return f"{self.grams:.1f} g | {self.metres:.1f} m | {time}"


def total(prints: list[Print]) -> Print:
    return Print(
        grams=sum(part.grams for part in prints),
        metres=sum(part.metres for part in prints),
        minutes=sum(part.minutes for part in prints),
    )


def preset(presets: ConfigParser, name: str) -> dict[str, str]:
    """A preset with all that it inherits, since the slicer's command line takes none by name."""
    own, kind = dict(presets[name]), name.partition(":")[0]
    settings: dict[str, str] = {}
    for parent in filter(None, map(str.strip, own.pop("inherits", "").split(";"))):
        settings |= preset(presets, f"{kind}:{parent}")
    return settings | own


def estimate(gcode: str) -> Print:
    """What the slicer wrote at the foot of its G-code."""
    notes = dict(re.findall(r"^; (.+?) = (.*)$", gcode, re.MULTILINE))
    time = re.findall(r"(\d+)([dhms])", notes["estimated printing time (normal mode)"])
    minutes = sum(int(n) * {"d": 1440, "h": 60, "m": 1, "s": 1 / 60}[unit] for n, unit in time)
    grams, millimetres = (float(notes[f"filament used [{unit}]"]) for unit in ("g", "mm"))
    return Print(grams, millimetres / 1000, minutes)


def sliced(stl: Path, settings: dict[str, str]) -> Print:
    with TemporaryDirectory() as folder:
        config, gcode = Path(folder, "config.ini"), Path(folder, "part.gcode")
        config.write_text("".join(f"{key} = {value}\n" for key, value in settings.items()), "utf-8")
        options = ("--datadir", folder, "--load", config, "--export-gcode", "--output", gcode)
        done = subprocess.run(["prusa-slicer", *options, stl], capture_output=True, text=True)
        if done.returncode:
            raise click.ClickException(f"PrusaSlicer could not slice {stl}: {done.stderr}")
        return estimate(gcode.read_text("utf-8"))


def recommended() -> dict[str, str]:
    program = Path(shutil.which("prusa-slicer") or "/usr/bin/prusa-slicer").resolve()
    presets = ConfigParser(interpolation=None, strict=False, delimiters="=")
    if not presets.read(program.parents[1] / _PROFILES, "utf-8"):
        raise click.ClickException("This needs Debian's PrusaSlicer: apt install prusa-slicer")
    return {key: value for n in PRESETS for key, value in preset(presets, n).items()} | SETTINGS


def fingerprint() -> str:
    """Of all that our table comes from, so that a test can tell when it is stale."""
    parts = [path.read_bytes() for path in sorted((HERE / "stl").glob("*.stl"))]
    return hashlib.sha256(b"".join([repr((PRESETS, SETTINGS)).encode(), *parts])).hexdigest()[:12]


@click.command()
@click.argument(
    "folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
def main(folder: Path | None) -> None:
    """Slice the STL files in FOLDER. With none, slice ours and rewrite README.md's table."""
    files = sorted((folder or HERE / "stl").glob("*.stl"), key=lambda path: path.stem)
    if not files:
        raise click.ClickException(f"There is no STL file in {folder}.")
    settings, prints = recommended(), {}
    for stl in files:
        prints[stl.stem] = sliced(stl, settings)
        click.echo(f"{stl.stem} | {prints[stl.stem]}")
    totals = []
    for name, parts in TOTALS.items():
        if prints.keys() >= set(parts):
            row = f"{name} | {total([prints[part] for part in parts])}"
            click.echo(row)
            totals.append(row)
    if folder is None:
        rows = ["To print | Plastic | Filament | Time", "--- | --- | --- | ---", *totals]
        table = "".join(f"| {row} |\n" for row in rows)
        block = f"<!-- sliced {fingerprint()} -->\n{table}<!-- /sliced -->"
        page = HERE / "README.md"
        page.write_text(_TABLE.sub(block, page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
