"""Arguments go to Biome: `python -m scripts.lint_js --write` mends what it safely can."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.lint_js.declarations import declarations

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
EXEMPT = (HERE / "exempt.txt").read_text("utf-8").splitlines()[1:]

_TOOLS = HERE / "node_modules/.bin"
_TYPES = HERE / "generated.d.ts"


def find_scripts() -> list[str]:
    """Committed or not, but none that git ignores."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output([*command, "*.js", "*.mjs"], cwd=ROOT, text=True).split("\0")
    return [name for name in names if (ROOT / name).is_file()]


def biome(checked: list[str], options: list[str]) -> int:
    if not checked:  # Given no file, it would take them all.
        return 0
    command = [str(_TOOLS / "biome"), "check", f"--config-path={HERE}", "--error-on-warnings"]
    return subprocess.call([*command, *options, *checked], cwd=ROOT)


def tsc(scripts: list[str], checked: list[str]) -> int:
    """tsc checks whatever a script imports unless that file itself says not to. So it reads
    copies, under the same relative names, in which the exempt ones say so."""
    _TYPES.write_text(declarations(), "utf-8")
    command = [str(_TOOLS / "tsc"), "--checkJs", "--noEmit", "--strict", "--skipDefaultLibCheck"]
    command += ["--target", "es2023", "--module", "preserve", "--moduleDetection", "force"]
    with TemporaryDirectory() as folder:
        for name in scripts:
            copy = Path(folder, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            waiver = b"" if name in checked else b"// @ts-nocheck\n"
            copy.write_bytes(waiver + (ROOT / name).read_bytes())
        return subprocess.call([*command, str(_TYPES), *checked], cwd=folder)


def main() -> int:
    scripts = find_scripts()
    checked = [name for name in scripts if name not in EXEMPT]
    statuses = [biome(checked, sys.argv[1:]), tsc(scripts, checked)]
    return 1 if any(statuses) else 0


if __name__ == "__main__":
    sys.exit(main())
