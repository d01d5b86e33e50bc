"""What a release's manual promised still works. A later release may add to it.

Each release has a list of its promises in `data/released`, one promise a line. The spellings and
types in a list were taken from that release's own code. Anything that is not listed is free to
change. What users stored with a release is opened in `companion/store/test_stored_formats.py`.
"""

import csv
import inspect
import json
import shutil
import subprocess
import sys
import tomllib
from operator import attrgetter
from types import SimpleNamespace

import click
import msgspec
import pytest
from click.testing import CliRunner
from msgspec import inspect as types

from appledial import cli
from appledial.history.summary import Summary
from appledial.store.roster import Roster
from appledial.store.settings import Preferences
from appledial.views.shapes import TableView
from appledial_firmware import cli as firmware_cli
from appledial_firmware import frames, gallery, protocol, settings, sim
from appledial_languages import ENGLISH
from hardware.pi.installer import cli as installer_cli
from scripts.lint_js.declarations import worded
from tests.support.clients import fetch
from tests.support.paths import DATA
from tests.support.processes import Server

PROGRAMS = {"appledial": cli.main, "appledial-firmware": firmware_cli.main}

SHAPES = {
    "GET /api/table": TableView,
    "messages to the dial": protocol.ToDial,
    "messages from the dial": protocol.ToHost,
    "settings.toml": settings.Settings,
    "stored roster": Roster,
    "stored preferences": Preferences,
    "stored summary": Summary,
}

# The files that the commands under [json] in a list of promises read.
INPUT_FILES = {
    "party.txt": "[prompts]\nI like ___.\n[answers]\na goose\na goose\n",
    "capture.csv": "time,a,b\n0.0,1,1\n0.100,0,1\n0.102,0,0\n0.104,1,0\n0.106,1,1\n",
    "game.jsonl": (
        '{"format": 1, "game": "rotten-apples", "cards": "table", "first": "Ana",'
        ' "players": ["Ana", "Ben", "Cy"]}\n'
        '{"move": "leave", "player": "Cy"}\n'
    ),
}


@pytest.fixture(params=sorted((DATA / "released").glob("*.toml")), ids=lambda path: path.stem)
def promised(request):
    return tomllib.loads(request.param.read_text(encoding="utf-8"))


def missing(promised_lines, present_lines):
    return sorted(set(promised_lines) - set(present_lines))


def list_usages(command, words):
    """A click command and its subcommands: alone, and with each flag, argument and choice."""
    yield words
    for parameter in command.params:
        values = getattr(parameter.type, "choices", ["VALUE"])
        if isinstance(parameter, click.Argument):
            yield from (f"{words} {value}" for value in values)
        elif parameter.is_flag:
            yield from (f"{words} {flag}" for flag in parameter.opts)
        else:
            yield from (f"{words} {flag} {value}" for flag in parameter.opts for value in values)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from list_usages(command.get_command(context, name), f"{words} {name}")


def test_every_command_and_flag_is_there(promised):
    present = []
    for name, program in PROGRAMS.items():
        present += list_usages(program, name)
    assert missing(promised["commands"], present) == []


def test_the_installer_takes_its_modes_and_flags(promised):
    for arguments in promised["installer"]:
        installer_cli.parse(arguments.split())  # It exits if it refuses them.


def list_keys(value, path=""):
    """Every key in a JSON value, as a path such as `.players[].name`."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield f"{path}.{key}"
            yield from list_keys(member, f"{path}.{key}")
    elif isinstance(value, list):
        for member in value:
            yield from list_keys(member, f"{path}[]")


def test_json_output_has_its_keys(promised, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in INPUT_FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    for command, keys in promised["json"].items():
        program, *arguments = command.split()
        result = CliRunner().invoke(PROGRAMS[program], arguments, catch_exceptions=False)
        assert missing(keys, list_keys(json.loads(result.stdout))) == [], command


def describe_shape(shape, path=""):
    """Lines that say what can stand at each place in a JSON value. No Python name is in them.

    `.seat: int | none` gives all the types of a place, `.dial can be "unused"` gives one of its
    fixed values, and `<t=reel>` in a path picks the kind of object whose `t` is "reel".
    """
    members = shape.types if isinstance(shape, types.UnionType) else (shape,)
    kinds = set()
    for member in members:
        if isinstance(member, types.CustomType):  # A message is sent as its words.
            member = types.type_info(worded(member.cls))
        if isinstance(member, types.StructType):
            kinds.add("object")
            yield from describe_struct(member, path)
        elif isinstance(member, types.CollectionType):
            kinds.add("array")
            yield from describe_shape(member.item_type, f"{path}[]")
        elif isinstance(member, types.DictType):
            kinds.add("object")
            yield from describe_shape(member.value_type, f"{path}.*")
        elif isinstance(member, types.LiteralType):
            for value in member.values:
                kinds.add(type(value).__name__)
                yield f"{path} can be {json.dumps(value)}"
        else:
            kinds.add(type(member).__name__.removesuffix("Type").lower())
    if path:
        yield f"{path}: {' | '.join(sorted(kinds))}"


def describe_struct(struct, path):
    if struct.tag:
        path += f"<{struct.tag_field}={struct.tag}>"
        yield f"{path}: object"
    for field in struct.fields:
        field_path = f"{path}.{field.encode_name}"
        yield from describe_shape(field.type, field_path)
        if field.default is not msgspec.NODEFAULT:
            yield f"{field_path} defaults to {ENGLISH.encode(field.default).decode()}"


@pytest.mark.parametrize("name", SHAPES)
def test_a_value_keeps_its_shape(promised, name):
    present = describe_shape(types.type_info(SHAPES[name]))
    assert missing(promised["shapes"][name], present) == []


def test_the_manuals_frames_are_read_and_written_byte_for_byte(promised):
    readers = {"host": frames.dial_reader(), "dial": frames.host_reader()}
    for line in promised["frames"]:
        sender, text = line.split(maxsplit=1)
        frame = f"\n{text}\n".encode()
        messages = readers[sender].feed(frame)
        assert [frames.encode(message) for message in messages] == [frame]


def check_parameters(function, parameters):
    """`parameters` is written as in a `def`. One that the manual does not name is `_`."""
    before_star, _, after_star = parameters.partition("*")
    positional = before_star.replace(",", " ").split()
    keywords = after_star.replace(",", " ").split()
    signature = inspect.signature(function)
    signature.bind(*positional, **dict.fromkeys(keywords))
    for promised_name, present_name in zip(positional, signature.parameters, strict=False):
        assert promised_name in ("_", present_name), function


def test_every_python_name_is_there_and_takes_its_arguments(promised):
    with sim.SimulatedDial() as dial, sim.LiveDial("listen://127.0.0.1:0") as live_dial:
        roots = SimpleNamespace(
            protocol=protocol,
            frames=frames,
            settings=settings,
            gallery=gallery,
            sim=sim,
            reader=frames.host_reader(),
            dial=dial,
            live_dial=live_dial,
            snapshot=live_dial.snapshot(),
        )
        for line in promised["python"]:
            name, is_called, parameters = line.removesuffix(")").partition("(")
            value = attrgetter(name)(roots)
            if is_called:
                check_parameters(value, parameters)


def test_the_manuals_python_examples_run(promised):
    for example in promised["examples"]:
        exec(example, {})


def test_the_emulator_process_takes_its_verbs(promised):
    command = [sys.executable, "-m", "appledial_firmware", "run", "--sim"]
    command += ["--link", "listen://127.0.0.1:0"]
    verbs = promised["emulator_verbs"]
    typed = "\n".join(verbs) + "\n"
    done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=60)
    replies = done.stdout.splitlines()
    assert len(replies) == len(verbs)
    assert [reply for reply in replies if reply.startswith("error")] == []


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A table with finished games of each kind."""
    folder = tmp_path_factory.mktemp("released") / "table"
    folder.mkdir()
    shutil.copy(DATA / "stored/format-1/appledial.sqlite3", folder)
    with Server(folder, "--sim").running() as running:
        yield running


def test_every_address_answers(promised, server):
    for path in promised["addresses"]["anyone"]:
        assert fetch(server, path).status == 200, path
    for path in promised["addresses"]["host"]:
        assert fetch(server, path, Cookie=server.host_cookie()).status == 200, path


def test_the_table_is_served_in_its_shape(server):
    served = fetch(server, "/api/table").body
    assert ENGLISH.encode(msgspec.json.decode(served, type=TableView, dec_hook=as_served)) == served


def as_served(kind, value):
    """A message or a sentence of this kind that gives back the words that were served."""
    words = msgspec.convert(value, worded(kind))
    return object.__new__(type("Served", (kind,), {"in_language": lambda *_: words}))


def download_csv(server, path):
    body = fetch(server, path, Cookie=server.host_cookie()).body
    return csv.DictReader(body.decode("utf-8-sig").splitlines())


def test_the_exports_keep_their_columns_in_order(promised, server):
    for path, header in promised["columns"].items():
        columns = header.split(",")
        assert download_csv(server, path).fieldnames[: len(columns)] == columns


def test_the_statistics_keep_their_names(promised, server):
    present = [row["statistic"] for row in download_csv(server, "/export/statistics.csv")]
    assert missing(promised["statistics"], present) == []
