"""The table's page at a plain HTTP address that is not localhost, as a TV or a phone has it."""

import socket

import pytest
from playwright.sync_api import expect

from appledial.table.in_use import IDLE_AFTER
from scripts import get_tools
from tests.support.clients import host_client
from tests.support.pages import TV, Pages, assert_accessible, catch_up
from tests.support.processes import Server, appledial
from tests.support.rescues import with_two_backups
from tests.support.table_page import open_setting

pytestmark = pytest.mark.browser

NAME = socket.gethostname().lower().removesuffix(".local") + ".local"

# What Chromium's VideoWakeLock asks of a muted video.
KEEPS_AWAKE = """() => {
  const video = document.querySelector("video");
  const box = video.getBoundingClientRect();
  const onScreen = box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight;
  const large = box.width * box.height > 0.2 * innerWidth * innerHeight;
  return !video.paused && video.videoWidth > 0 && onScreen && large;
}"""
# A headless browser has no screen to lock.
WAKE_LOCK = """
window.locks = 0;
navigator.wakeLock.request = async () => {
  window.locks++;
  return { release: async () => window.locks-- };
};"""


@pytest.fixture(scope="module")
def pages(browser):
    kind = browser.browser_type
    flags = [*get_tools.QUIET, f"--host-resolver-rules=MAP {NAME} 127.0.0.1"]
    path = get_tools.find_chromium(kind.executable_path)
    with_name = kind.launch(executable_path=path, args=flags)
    opened = Pages(with_name)
    yield opened
    opened.close()
    with_name.close()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = with_two_backups(tmp_path_factory.mktemp("network") / "table")
    with Server(folder, "--no-dial", "--lan").running() as running:
        yield running


def by_name(url):
    return url.replace("127.0.0.1", NAME)


def test_the_tv_and_the_laptop_stay_awake_until_the_table_is_idle(pages, server):
    tv, laptop = pages("about:blank", TV), pages("about:blank")
    laptop.add_init_script(WAKE_LOCK)
    for page, url in ((tv, by_name(server.url)), (laptop, server.url)):
        page.clock.install()
        page.goto(url)
        expect(page.locator("main")).to_be_visible()

    def both(awake):
        for page, check in ((tv, KEEPS_AWAKE), (laptop, "() => locks === 1")):
            page.wait_for_function(f"() => ({check})() === {str(awake).lower()}")

    def wait(seconds):
        for page in (tv, laptop):
            catch_up(page)  # With a ping unanswered, the jump would look like a lost table.
            page.clock.fast_forward(int(seconds * 1000))

    def add(name):
        with host_client(server) as host:
            host.do("add-player", name=name)
        for page in (tv, laptop):
            expect(page.locator("main")).to_contain_text(name)

    both(awake=True)
    wait(IDLE_AFTER * 0.6)
    add("Yara")
    wait(IDLE_AFTER * 0.6)
    both(awake=True)
    wait(IDLE_AFTER * 0.6)
    both(awake=False)
    add("Zoltan")
    both(awake=True)


def test_a_backup_is_not_called_saved_and_records_and_boxes_have_names_that_chrome_passes(
    pages, server, tmp_path
):
    host = pages(by_name(server.host_url))

    def save(click):
        with host.expect_download() as download:
            click()
        file = tmp_path / download.value.suggested_filename
        download.value.save_as(file)
        return file

    def follow(path):
        return save(lambda: host.evaluate("path => { location.href = path; }", path))

    open_setting(host, "Backups…")
    backup = save(host.get_by_role("button", name="Save a backup").click)
    expect(host.get_by_text(f"Look for {backup.name} in")).to_be_visible()
    expect(host.get_by_text("choose Keep, or it is not saved")).to_be_visible()
    assert "Saved" not in host.locator("body").inner_text()
    assert_accessible(host)

    record, box = follow("/export/games/1.jsonl"), follow("/export/box.toml")
    assert (record.name, box.name) == ("appledial-game-1.jsonl.txt", "box.toml.txt")
    assert appledial("replay", record).returncode == 0
    assert appledial("simulate", "apple-dearie", "--box", box, "--games", 1).returncode == 0
    send = "([name, body]) => fetch(`/api/box?name=${name}`, { method: 'POST', body })"
    assert host.evaluate(f"async (file) => (await ({send})(file)).ok", [box.name, box.read_text()])
