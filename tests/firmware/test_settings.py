import os
import re
import stat
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from appledial_firmware import settings
from appledial_firmware.errors import Fault
from appledial_firmware.files import replace_file
from appledial_firmware.settings import Settings

ODD = Settings(pin_buzzer=13, edges_per_click=2, reversed=True, panel="sh1106", i2c_address=0x3D)


def test_a_missing_file_means_the_defaults(tmp_path):
    assert settings.load(tmp_path / "none" / "settings.toml") == Settings()


@pytest.mark.parametrize("chosen", [Settings(), ODD])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_saved_settings_come_back_even_through_notepad(tmp_path, chosen, encoding):
    path = tmp_path / "new" / "settings.toml"
    settings.save(path, chosen)
    path.write_text(path.read_text() + "# Zoë's dial\n", encoding=encoding, newline="\r\n")
    assert settings.load(path) == chosen


@pytest.mark.parametrize("content", ["# 日本語、".encode(), "".encode("utf-8-sig"), b""])
def test_a_file_with_no_setting_means_the_defaults(tmp_path, caplog, content):
    (tmp_path / "s.toml").write_bytes(content)
    assert (settings.load(tmp_path / "s.toml"), caplog.text) == (Settings(), "")


@pytest.mark.parametrize(
    ("encoding", "line", "kept"), [("cp1252", 2, Settings(pin_a=5)), ("utf-16", 1, Settings())]
)
def test_another_encoding_is_named_as_the_fault(tmp_path, encoding, line, kept):
    path = tmp_path / "s.toml"
    path.write_text("\npin_a = 5  # Zoë's wire\n", encoding=encoding)
    fault = f"{path}: line {line} is not UTF-8 text. Save the file as UTF-8."
    assert settings.salvage(path) == (kept, fault)


def test_saved_settings_are_read_without_the_slow_import(tmp_path):
    settings.save(tmp_path / "s.toml", ODD)
    script = (
        "import pathlib, sys; from appledial_firmware import settings;"
        "settings.load(pathlib.Path('s.toml')); sys.exit('tomlkit' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


@pytest.mark.parametrize("content", ["pin_a = 5", "pin_a = 5\n# the end", "pin_buzzer = 6", "[x"])
@pytest.mark.parametrize("chosen", [Settings(), ODD])
def test_settings_can_be_saved_over_any_file(tmp_path, content, chosen):
    path = tmp_path / "s.toml"
    path.write_text(content)
    settings.save(path, chosen)
    assert settings.load(path) == chosen
    assert f"i2c_address = 0x{chosen.i2c_address:X}" in path.read_text()


def test_capitals_and_quoted_numbers_are_understood(tmp_path):
    (tmp_path / "s.toml").write_text('panel = "SH1106"\npin_a = "5"')
    assert settings.load(tmp_path / "s.toml") == Settings(panel="sh1106", pin_a=5)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("pin_a = 40", "pin_a must be a BCM pin number from 0 to 27."),
        ("pin_a = 22", "pin_button is GPIO22, which is already pin_a"),
        ("pin_buzzer = 3", "already the panel's SCL"),
        ('panel = "st7735"', '"ssd1306", "ssd1309" or "sh1106"'),
        ("page_after = 0", "page_after must be a number of seconds from 1 to 60."),
        ("cover_after = nan", "cover_after"),
        ("pin_c = 5", 'There is no setting called "pin_c".'),
        ("format = 2\nlaser = true", "newer appledial"),
        ("\npanel = sh1106", 'On line 2, panel must be "ssd1306", "ssd1309" or "sh1106", in'),
        ("reversed = True", "On line 1, reversed must be true or false, in small letters."),
        ("pin_a\N{NO-BREAK SPACE}= 5", "On line 1, a no-break space must be an ordinary space."),
        ("pin_a = 5\npin_a = 6", "On line 2, pin_a is set for the second time."),
        ("a = " + "[" * 5000, "On line 1, write a name, an equals sign and a value"),
        ("#" * 20_000, "the limit is 16 KB"),
        ("\0".join("pin_a = 5"), "is UTF-16. Save the file as UTF-8."),
    ],
    ids=range(15),
)
def test_bad_settings_are_refused_with_their_cause(tmp_path, content, message):
    (tmp_path / "s.toml").write_text(content, encoding="utf-8")
    with pytest.raises(Fault) as refusal:
        settings.load(tmp_path / "s.toml")
    assert message in str(refusal.value)


@pytest.mark.parametrize("name", Settings.__struct_fields__)
def test_each_setting_says_what_it_takes_in_plain_words(tmp_path, name):
    path = tmp_path / "s.toml"
    for value in ('"x"', "-1", "[1]", "{a = 1}", "0.5", "1979-05-27", "", "x"):
        path.write_text(f"{name} = {value}")
        cause = settings.salvage(path)[1].removeprefix(f"{path}: ")
        plain = rf"(On line 1, )?{name} must be [^`$]+\. Mend that line or delete it\."
        assert re.fullmatch(plain, cause), cause


@examples(derandomize=True, deadline=None, max_examples=100)
@given(
    st.sampled_from(Settings.__struct_fields__),
    st.binary(max_size=8) | st.from_regex(rb'-?\d{1,30}|nan|true|\[1\]|\{\}|"\w*"', fullmatch=True),
)
def test_any_value_is_taken_or_refused(tmp_path_factory, name, value):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    path.write_bytes(name.encode() + b" = " + value)
    with suppress(Fault):
        loaded = settings.load(path)
        settings.save(path, loaded)
        assert settings.load(path) == loaded


def test_a_file_is_synced_before_it_replaces_the_old_one(tmp_path, monkeypatch):
    path, seen, sync = tmp_path / "settings.toml", [], os.fsync
    path.write_bytes(b"old")
    path.chmod(0o600)

    def watch(descriptor):
        status = os.fstat(descriptor)
        seen.append(
            ("folder" if stat.S_ISDIR(status.st_mode) else status.st_size, path.read_bytes())
        )
        sync(descriptor)

    monkeypatch.setattr(os, "fsync", watch)
    replace_file(path, b"newer")
    assert seen == [(5, b"old"), ("folder", b"newer")]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "settings.toml"
    settings.save(path, ODD)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Fault, match="No space left"):
        settings.save(path, Settings())
    assert (settings.load(path), list(tmp_path.iterdir())) == (ODD, [path])


GOOD = 'panel = "SH1106"\n{}\nreversed = true  # a comment\n'


@pytest.mark.parametrize(
    ("bad", "kept", "words"),
    [
        ("upside_down = yes", {}, "line 2"),
        ('gpio = "lgpio', {}, "line 2"),
        ("pin_a = [", {}, "line 2, pin_a must be"),
        ("pin_a = " + "[" * 5000, {}, "line 2, pin_a must be"),
        ("[knob]\npin_a = 5", {"pin_a": 5}, '"knob"'),
        ("pin_a = 5\npin_a = 6\npin_a = 99", {"pin_a": 6}, "line 3"),
        ("dim_after = true", {}, "dim_after"),
        ("pin_a = 40\npin_b = 6", {"pin_b": 6}, "pin_a"),
        ("pin_c = 5", {}, '"pin_c"'),
        ("pin_a = 5\npin_b = 5\npin_button = 6", {"pin_a": 5, "pin_button": 6}, "already pin_a"),
        ("pin_a = 27\npin_b = 17\npin_buzzer = 3", {"pin_a": 27, "pin_b": 17}, "panel's SCL"),
        ("pin_a = 2\ni2c_bus = 0\nx = 1", {"pin_a": 2, "i2c_bus": 0}, '"x"'),
        ("format = 2\nlaser = true", {}, "newer appledial"),
        ("#" * 20_000, {}, "the limit is 16 KB"),
    ],
    ids=range(14),
)
def test_every_good_key_of_a_bad_file_is_salvaged(tmp_path, bad, kept, words):
    path = tmp_path / "s.toml"
    path.write_text(GOOD.format(bad))
    found, fault = settings.salvage(path)
    assert found == Settings(panel="sh1106", reversed=True, **kept)
    assert fault.startswith(str(path)) and words in fault
    assert path.read_text() == GOOD.format(bad)


def test_a_sound_file_has_no_fault_and_one_that_cannot_be_read_gives_the_defaults(tmp_path):
    settings.save(tmp_path / "s.toml", ODD)
    assert settings.salvage(tmp_path / "s.toml") == (ODD, "")
    assert settings.salvage(tmp_path) == (Settings(), f"Cannot read {tmp_path}: Is a directory.")
