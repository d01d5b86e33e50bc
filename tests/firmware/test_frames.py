import random
import re
import subprocess
import sys
import zlib

import pytest

from appledial_firmware import frames
from appledial_firmware.protocol import Answer, Hello, Here, Show
from tests.support.paths import DOCS
from tests.support.prompt_host import SPIN

MESSAGES = [Hello(1), SPIN, Show(id="f-9", caption="line\nbreak, 美咲 🍎")]
STREAM = b"".join(map(frames.encode, MESSAGES))


def framed(body):
    return b"\n%b %08x\n" % (body, zlib.crc32(body))


@pytest.mark.parametrize("size", [1, 2, 7, 1000])
def test_frames_survive_any_splitting(size):
    reader = frames.dial_reader()
    pieces = (STREAM[at : at + size] for at in range(0, len(STREAM), size))
    assert [message for piece in pieces for message in reader.feed(piece)] == MESSAGES


def test_junk_before_and_between_frames_is_ignored():
    chance, reader = random.Random(1), frames.dial_reader()
    for junk in [b"AT+GCAP\r", b"~\x00x\xf0~", *(chance.randbytes(300) for _ in range(100))]:
        assert reader.feed(b"".join(junk + frames.encode(each) for each in MESSAGES)) == MESSAGES


def test_no_flipped_bit_makes_another_message():
    frame = frames.encode(SPIN)
    for bit in range(8 * len(frame)):
        damaged = bytearray(frame)
        damaged[bit // 8] ^= 1 << bit % 8
        assert frames.dial_reader().feed(bytes(damaged) + b"\n") in ([], [SPIN])


def test_each_side_drops_its_own_echo():
    assert frames.host_reader().feed(STREAM) == []
    assert frames.dial_reader().feed(frames.encode(Here(1)) + frames.encode(Answer("a-1", 0))) == []


@pytest.mark.parametrize(
    "body",
    [
        b'{"t":"show","x":' + b"[" * 15_000 + b"]" * 15_000 + b',"id":"?"}',
        b'{"t":"show","x":"' + b"a" * frames.MAX_FRAME + b'"}',
        b'{"t":"show","title":"' + b"a" * 2001 + b'"}',
        b'{"t":"show","title":"\xff"}',
        b'{"t":"show","title":"\\ud800"}',
        b'{"t":"reel","faces":[],"direction":1}',
        b'{"t":"teleport"}',
    ],
    ids=range(7),
)
def test_a_well_summed_frame_past_a_limit_is_dropped_and_counted(body):
    reader = frames.dial_reader()
    assert (reader.feed(framed(body) + STREAM), reader.bad) == (MESSAGES, 1)


def test_an_endless_line_is_not_kept():
    reader = frames.dial_reader()
    for _ in range(10):
        reader.feed(b"x" * (frames.MAX_FRAME + 1))
    assert (reader.bad, reader.feed(STREAM)) == (10, MESSAGES)


def test_unknown_fields_are_ignored():
    assert frames.dial_reader().feed(framed(b'{"t":"hello","version":2,"new":1}')) == [Hello(2)]


def test_the_frames_in_the_manual_are_real():
    manual = (DOCS / "formats.md").read_text(encoding="utf-8")
    examples = re.findall(r"^(host|dial) +(\{.*)$", manual, re.MULTILINE)
    assert len(examples) > 4
    for sender, line in examples:
        reader = frames.dial_reader() if sender == "host" else frames.host_reader()
        assert len(reader.feed(line.encode() + b"\n")) == 1, line


def test_what_the_companion_shares_imports_no_driver():
    script = (
        "import sys; from appledial_firmware import files, frames, protocol;"
        "from appledial_firmware.link import ports;"
        "print({'PIL', 'gpiozero', 'luma'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
