"""The project as pip installs it, used from outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import distributions

import pytest
import yaml

from hardware.pi.installer import software
from tests.support.clients import Client, fetch, host_client
from tests.support.page_words import plain
from tests.support.paths import DOCS, ROOT

OFFLINE = ("--quiet", "--no-deps", "--no-build-isolation", "--no-index")


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, folder):
    run(sys.executable, "-m", "pip", "install", *OFFLINE, "--target", folder / "site", source)
    return folder / "site"


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    """Built from only the files that the installer sends to a Pi, with nothing compiled yet."""
    folder = tmp_path_factory.mktemp("wheel")
    for path in software.sources(ROOT):
        copy = folder / "source" / path.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, folder / "source")
    return install(next(folder.glob("appledial-*.whl")), folder)


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is not a git checkout")
    return install(f"git+{ROOT.as_uri()}", tmp_path_factory.mktemp("git"))


@pytest.fixture
def site(request, tmp_path, monkeypatch):
    """Where pip put the project. Programs that the test starts import it from there."""
    site = request.getfixturevalue(getattr(request, "param", "from_wheel"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(site))
    where = "import appledial as a, appledial_firmware as f; print(a.__file__); print(f.__file__)"
    assert all(line.startswith(str(site)) for line in run(sys.executable, "-c", where).splitlines())
    return site


@pytest.mark.parametrize("site", ["from_wheel", "from_git"], indirect=True)
def test_it_plays(site, serve):
    scripts = site / "bin"
    suffix = ".exe" if os.name == "nt" else ""
    assert json.loads(run(scripts / f"appledial{suffix}", "demo", "apple-dearie", "--json"))["over"]
    assert "0." in run(scripts / f"appledial-firmware{suffix}", "--version")

    server = serve("--sim")
    for path in ("/", "/join", "/static/shared/theme.css", "/static/shared/socket.js"):
        assert fetch(server, path).status == 200
    with Client(server, "/ws/dial", Cookie=server.host_cookie()) as dial:
        dial.until(lambda view: "Choose a game" in plain(view["dial"]["text"]))
    with host_client(server) as host:
        assert host.view["host"]["deck_answers"] >= 450


@pytest.mark.parametrize("site", ["from_wheel", "from_git"], indirect=True)
def test_it_has_every_language_that_has_a_po_file(site, monkeypatch):
    monkeypatch.delenv("APPLEDIAL_LANGUAGES", raising=False)
    program = "import appledial_languages as a; print(a.__file__); print(*a.codes())"
    where, codes = run(sys.executable, "-c", program).splitlines()
    assert where.startswith(str(site))
    sources = list((ROOT / "languages").glob("appledial_languages/*/LC_MESSAGES/*.po"))
    assert sources
    for source in sources:
        compiled = site / source.relative_to(ROOT / "languages").with_suffix(".mo")
        assert compiled.is_file()
        if source.stem == "messages":
            language = compiled.parents[1]
            assert language.name in codes.split() and (language / "pages.js").is_file()


def manuals_blocks(language):
    manual = (DOCS / "emulator.md").read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)


def test_the_manuals_tests_pass_under_the_manuals_workflow(site, tmp_path, monkeypatch):
    (installed,) = distributions(name="appledial", path=[str(site)])
    assert installed.entry_points.select(group="pytest11")
    examples = [block for block in manuals_blocks("python") if "def test_" in block]
    assert examples[0] == manuals_blocks("python")[0]
    for number, example in enumerate(examples):
        (tmp_path / f"test_{number}.py").write_text(example, encoding="utf-8")
    (workflow,) = manuals_blocks("yaml")
    steps = yaml.safe_load(workflow)["jobs"]["test"]["steps"]
    _, command = [step["run"] for step in steps if "run" in step]

    monkeypatch.setenv("APPLEDIAL_RECORD", "1")  # As the manual says to do the first time.
    output = run(sys.executable, "-m", *command.split())
    assert f"{''.join(examples).count('def test_')} passed" in output
    assert [path.name for path in tmp_path.glob("screens/*")] == ["roll.png"]


FIXTURE_TESTS = """
import sys
import tempfile
from pathlib import Path

tables = []  # Or the garbage collector would delete their folders.


def test_nothing_is_imported_before_the_fixture_is_used():
    packages = ("appledial", "PIL", "gpiozero", "luma", "msgspec", "sqlite3")
    imported = {name for name in sys.modules if name.startswith(packages)}
    assert imported == {"appledial", "appledial.pytest_plugin"}


def test_the_fixture_opens_tables(simulated_table):
    for game in ("apple-dearie", "rotten-apples"):
        tables.append(simulated_table(game, ["Ana", "Ben", "Cy"]))
    assert len(list(Path(tempfile.gettempdir()).glob("appledial-*"))) == 2


def test_the_tables_were_closed():
    assert list(Path(tempfile.gettempdir()).glob("appledial-*")) == []
"""


def test_the_fixture_costs_nothing_until_it_is_used_and_cleans_up(site, tmp_path, monkeypatch):
    (tmp_path / "test_fixture.py").write_text(FIXTURE_TESTS, encoding="utf-8")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    assert "3 passed" in run(sys.executable, "-m", "pytest", "-W", "error")
