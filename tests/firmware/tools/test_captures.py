import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from appledial_firmware.cli import main
from appledial_firmware.tools import captures
from tests.support.paths import DATA

TRACES = DATA / "traces"
CLEAN = "time,a,b,button\n0,1,1,1\n0.1,0,1,1\n0.2,0,0,1\n0.3,1,0,1\n0.4,1,1,1\n1,1,1,0\n1.1,1,1,1\n"


def trace(path, *options):
    return CliRunner().invoke(main, ["trace", str(path), "--json", *options])


def saved(folder, content):
    path = folder / "capture.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(("name", "edges"), [("noisy-full-step", "4"), ("noisy-half-step", "2")])
def test_the_sample_captures_give_their_events(name, edges):
    result = trace(TRACES / f"{name}.csv", "--edges-per-click", edges)
    assert json.loads(result.stdout) == json.loads((TRACES / f"{name}.events.json").read_text())


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " , ").replace("\n", "\n\n"),
        CLEAN.replace("\n", ",,\n") + ",,,,\n",
        "; CSV from a logic analyser\n; Channels (3/8): a, b, button\n" + CLEAN,
        "Bench test\n\n" + CLEAN.upper(),
        CLEAN.replace("time,a,b,button", "Time [s],Channel 0,Channel 1,Channel 2"),
        CLEAN.replace("button", "push"),
        CLEAN.partition("\n")[2],
        CLEAN.replace("\n0,", "\n-2.5e0,").replace(",1\n", ",1.0\n"),
        "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.split()),
        "Time (ms),CLK,DT,SW\n0,1,1,1\n1,0,1,1\n2,0,0,1\n3,1,0,1\n4,1,1,1\n9,1,1,0\n99,1,1,1",
        b"t (\xb5s),a,b,sw\n0,1,1,1\n1,0,1,1\n2,0,0,1\n3,1,0,1\n4,1,1,1\n9,1,1,0\n99000,1,1,1",
    ],
)
def test_captures_as_tools_and_spreadsheets_save_them(tmp_path, content):
    assert json.loads(trace(saved(tmp_path, content)).stdout) == {"events": ["cw", "press"]}


def test_the_button_column_may_be_missing(tmp_path):
    content = "\n".join(line.rpartition(",")[0] for line in CLEAN.split())
    assert json.loads(trace(saved(tmp_path, content)).stdout) == {"events": ["cw"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no samples"),
        ("time,a,b\n", "no samples"),
        ("a,b\n1,1\n", "no time column"),
        (CLEAN + "2,1,3,1\n", "line 9: the level '3'"),
        (CLEAN + "nan,1,1,1\n", "line 9: the time 'nan'"),
        (CLEAN + "0.5,1,1,1\n", "line 9: the time goes backwards"),
        (CLEAN + "#N/A,1,1,1\n", "line 9: the time '#N/A'"),
        (CLEAN + "2,1\n", "line 9: a value is missing"),
        (CLEAN + "x" * 200_000, "a value is far too long"),
        ("t,D0,D1,D2,D3\n0,1,1,1,1\n", "too many columns"),
        ("\n" * 2 * captures.MAX_ROWS, "1,000,000 rows"),
    ],
    ids=range(11),
)
def test_a_bad_capture_is_refused_with_its_cause(tmp_path, content, message):
    result = trace(saved(tmp_path, content))
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_missing_or_huge_file_is_refused(tmp_path):
    path = tmp_path / "capture.csv"
    assert "Cannot read" in trace(path).stderr
    with path.open("wb") as file:
        file.truncate(32 * 2**20 + 1)
    assert "the limit is 32 MB" in trace(path).stderr


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.integers(0, len(CLEAN)),
    st.integers(0, 9),
    st.binary(max_size=4) | st.text('01,;."\n\0-e', max_size=8).map(str.encode),
)
def test_a_damaged_capture_gives_events_or_a_message(tmp_path_factory, at, cut, junk):
    content = CLEAN.encode()[:at] + junk + CLEAN.encode()[at + cut :]
    result = trace(saved(tmp_path_factory.getbasetemp(), content))
    assert result.stdout.startswith('{"events"') or result.stderr.startswith("Error: ")


def test_a_capture_of_keys_gives_a_click_for_each_push(tmp_path):
    rows = [
        "time,right,left",
        "0,1,1",
        "1,0,1",
        "1.001,1,1",
        "1.002,0,1",
        "2,1,1",
        "3,1,0",
        "4,1,1",
    ]
    (tmp_path / "keys.csv").write_text("\n".join(rows))
    done = CliRunner().invoke(main, ["trace", str(tmp_path / "keys.csv"), "--keys", "--json"])
    assert json.loads(done.stdout) == {"events": ["cw", "ccw"]}
