from contextlib import closing

import pytest
from playwright.sync_api import expect

from appledial.store.database import Database
from tests.support.pages import PHONE, assert_accessible, catch_up
from tests.support.processes import Server
from tests.support.rescues import with_two_backups
from tests.support.table_page import open_setting

pytestmark = pytest.mark.browser


def test_a_standalone_dials_games_are_saved_to_a_phone_by_its_date_and_restored(pages, tmp_path):
    folder = with_two_backups(tmp_path / "table")
    with closing(Database(folder)) as database:
        key = database.setting("host_key", "")
    with Server(folder, "--no-dial", "--lan", "--standalone").running() as server:
        phone = pages("about:blank", PHONE, timezone_id="Asia/Tokyo")
        phone.clock.set_system_time("2031-05-04T20:00:00Z")
        phone.goto(f"{server.url}/host?key={key}")
        open_setting(phone, "Backups…")
        catch_up(phone)  # The page has then told the table the date.
        with phone.expect_download() as download:
            phone.get_by_role("button", name="Save a backup").click()
        assert download.value.suggested_filename == "appledial-2031-05-05.backup"
        saved = download.value.path().read_bytes()

        def restore(name, data):
            file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
            phone.get_by_label("Restore from a file").set_input_files(file)
            phone.locator("dialog.question").get_by_role("button", name="Restore").click()

        restore("<b>half", saved[:900])
        expect(phone.get_by_text("<b>half is not a whole backup")).to_be_visible()
        assert_accessible(phone)
        restore("whole", saved)
        expect(phone.get_by_text("A backup has been restored.")).to_be_visible()
        open_setting(phone, "Backups…")
        expect(phone.get_by_text("2 games, before a restore")).to_be_visible()
