import gc
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from appledial_languages import codes
from appledial_languages.catalogues import MORE_LANGUAGES
from scripts import get_tools
from tests.support import made_up_language
from tests.support.evening import Evening
from tests.support.pages import Pages
from tests.support.processes import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

os.environ["LANGUAGE"] = "en"  # A table starts in the language of the machine that it runs on.

NO_BROWSER = "no Chromium could be found or installed"


@pytest.fixture(scope="module")
def browser():
    """Ends with its module: while Playwright runs, no other test can call `asyncio.run`."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # A limit for a hang on a busy machine, not a speed.
    with sync_playwright() as playwright:
        path = get_tools.find_chromium(playwright.chromium.executable_path)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
        chromium = playwright.chromium.launch(executable_path=path, args=get_tools.QUIET)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module", autouse=True)
def language_of_journeys(request):
    """Journeys are played in the made-up language, at the table and in each browser."""
    with pytest.MonkeyPatch.context() as patch:
        if request.path.parent.name == "journeys":
            codes()  # This process has then found its languages, and stays in English.
            patch.setenv(MORE_LANGUAGES, str(made_up_language.folder()))
            patch.setenv("LANGUAGE", made_up_language.CODE)
        yield


@pytest.fixture
def pages(browser):
    """`pages(url, (width, height))` opens a page as a browser of its own."""
    opened = Pages(browser, os.environ["LANGUAGE"])
    yield opened
    opened.close()


@pytest.fixture
def serve(tmp_path):
    """`serve(*flags)` runs `appledial play` as a process, until the test ends."""
    servers = []

    def start(*flags, seed=1):
        servers.append(Server(tmp_path / f"table-{len(servers)}", *flags, seed=seed))
        return servers[-1].start()

    yield start
    for server in servers:
        server.kill()
    for server in servers:
        assert "Traceback" not in server.errors(), server.errors()


@pytest.fixture
def evening(tmp_path):
    """`evening(**options)` sets a table in virtual time, until the test ends."""
    evenings = []

    def begin(**options):
        evenings.append(Evening(tmp_path / f"evening-{len(evenings)}", **options))
        return evenings[-1]

    yield begin
    for each in evenings:
        each.close()


@pytest.fixture
def strace():
    if (
        not shutil.which("strace")
        or subprocess.run(["strace", "-qo", os.devnull, "true"]).returncode
    ):
        loudly = pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip
        loudly("SYNCS AND KILLS WERE NOT CHECKED: strace is not installed, or may not trace")
    return "strace"


def pytest_collection_finish():
    gc.freeze()  # Or every full collection walks all that the tests have imported.


def pytest_terminal_summary(terminalreporter):
    skipped = [
        r for r in terminalreporter.stats.get("skipped", []) if NO_BROWSER in str(r.longrepr)
    ]
    if skipped:
        message = f"{len(skipped)} BROWSER TESTS WERE SKIPPED: {NO_BROWSER}"
        terminalreporter.write_sep("!", message, red=True, bold=True)
