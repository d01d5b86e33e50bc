"""What a release promised still stands. A later release may add to it, and nothing else.

The files in `data/released` were taken from the releases that they are named for, and are never
regenerated.
"""

import inspect
import json
import pkgutil
from operator import attrgetter

import click
import msgspec
import pytest
from msgspec import inspect as shapes

from appledial import cli
from appledial.history.summary import Summary
from appledial.store.roster import Roster
from appledial.store.settings import Preferences
from appledial.views.shapes import TableView
from appledial.web import actions
from appledial.web.app import Routes
from appledial_firmware import cli as firmware_cli
from appledial_firmware import protocol
from appledial_firmware.sim import SimulatedDial
from tests.support.clients import fetch
from tests.support.paths import DATA

RELEASES = sorted((DATA / "released").glob("*.json"))

SHAPES = {
    "GET /api/table": TableView,
    "to the dial": protocol.ToDial,
    "from the dial": protocol.ToHost,
    "/ws/host": actions.HostAction,
    "/ws/seat": actions.SeatAction,
    "/ws/dial": actions.DialAction,
    "stored company": Roster,  # The releases' files have it under this key.
    "stored preferences": Preferences,
    "stored summary": Summary,
}


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_bytes())


def outline(shape, path=""):
    """Each place in a JSON value, with the types that can stand there. No Python name is in it."""
    members = shape.types if isinstance(shape, shapes.UnionType) else (shape,)
    kinds, places = set(), {}
    for member in members:
        kind = type(member).__name__.removesuffix("Type").lower()
        if isinstance(member, shapes.StructType):
            kind, tag = "object", f"<{member.tag_field}={member.tag}>" if member.tag else ""
            places[path + tag] = kind
            for field in member.fields:
                places |= outline(field.type, f"{path}{tag}.{field.encode_name}")
        elif isinstance(member, shapes.CollectionType):
            kind = "array"
            places |= outline(member.item_type, f"{path}[]")
        elif isinstance(member, shapes.DictType):
            places |= outline(member.value_type, f"{path}.*")
        elif isinstance(member, shapes.LiteralType):
            places |= {f"{path}={value}": type(value).__name__ for value in member.values}
        kinds.add(kind)
    return places | {path: " | ".join(sorted(kinds))}


def usages(command, path):
    """Each command, alone and with each of its flags and arguments."""
    yield path
    for parameter in command.params:
        names = parameter.opts if isinstance(parameter, click.Option) else ["ARGUMENT"]
        yield from (f"{path} {name}" for name in names)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from usages(command.get_command(context, name), f"{path} {name}")


def parameters(value):
    return list(inspect.signature(value).parameters) if callable(value) else []


@pytest.mark.parametrize("name", SHAPES)
def test_a_value_keeps_its_schema(released, name):
    now = outline(shapes.type_info(SHAPES[name]))
    promised = released["schemas"][name]
    assert {place: now.get(place) for place in promised} == promised


def test_the_table_is_served_in_its_schema(serve):
    served = fetch(serve("--no-dial"), "/api/table").body
    assert msgspec.json.encode(msgspec.json.decode(served, type=TableView)) == served


def test_every_public_name_imports_and_takes_its_arguments(released):
    for name, promised in released["names"].items():
        assert parameters(pkgutil.resolve_name(name))[: len(promised)] == promised, name


def test_a_simulated_dial_keeps_its_attributes(released):
    with SimulatedDial() as dial:
        for name in released["attributes of a SimulatedDial"]:
            owner, _, last = name.rpartition(".")
            assert hasattr(attrgetter(owner)(dial) if owner else dial, last), name


def test_every_command_and_flag_is_there(released):
    now = {*usages(cli.main, "appledial"), *usages(firmware_cli.main, "appledial-firmware")}
    assert set(released["commands"]) - now == set()


def test_every_route_is_there(released, evening):
    now = {f"{method} {path}" for method, path, *_ in Routes(evening(dial=False).room).routes()}
    assert set(released["routes"]) - now == set()
