"""constraints.txt keeps up with pyproject.toml. If not, run `make constraints`."""

import re
import tomllib

from tests.support.paths import ROOT

LINES = (ROOT / "constraints.txt").read_text("utf-8").splitlines()


def name(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0].lower())


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["dev"]
    assert set(map(name, wanted)) <= {line.partition("==")[0] for line in LINES}


def test_it_holds_pins_and_no_address():
    for line in LINES:
        assert re.fullmatch(r"#[^/]*|[\w-]+==[^/]+", line)
