"""`--ssh`, through stand-ins for `ssh` and `sudo` that lead to a scratch root. pip is real."""

import getpass
import os
import pickle
import platform
import shutil
import sys
import time
import tomllib
import zipfile
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from hardware.pi.installer import cli, wheels
from tests.support.paths import ROOT
from tests.support.scratch_pi import ScratchPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the far end is a Pi's Linux")

PROJECT = 'build-system.requires = ["builder"]\nproject.dependencies = ["pips"]\n'
PINS = """\
builder==1
pips==1 ; python_full_version < '3.11.5'
pips==2 ; python_full_version >= '3.11.5'
"""
STAND_INS = {
    "ssh": """
        echo "$5" >> "$0.log"
        [ "$4 $5" = "-- ann@pi" ] || exit 255
        [ "$DROP_AT" ] || exec sh -c "$6"
        exec 3<&0
        { sh -c "$6" <&3; touch "$0.done"; } | sed -u "/$DROP_AT/q" &
        exec >&-
        exit 255""",
    "sudo": """
        until [ "$typed" = "$SUDO_WANTS" ]; do printf %s "$3" >&2; read -r typed || exit 1; done
        shift 4
        exec "$PYTHON" "$@" """,
}
# Takes the place of install.py, and runs the installer that came with it on the scratch root.
ON_THE_PI = f"""
import os, pathlib, pickle, sys
checkout = pathlib.Path(__file__).parents[2]
sys.path[:0] = [str(checkout)]
import hardware.pi.installer.cli
sys.path[:0] = [{str(ROOT)!r}]
state = pathlib.Path(os.environ["SCRATCH_PI"])
pi = pickle.loads(state.read_bytes())
status = pi.install(*sys.argv[1:], checkout=checkout)
state.write_bytes(pickle.dumps(pi))
sys.exit(status)
"""


def add_wheel(index, name, version, tag="py3-none-any"):
    with zipfile.ZipFile(index / f"{name}-{version}-{tag}.whl", "w") as wheel:
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        wheel.writestr(f"{name}-{version}.dist-info/METADATA", metadata)
        wheel.writestr(f"{name}-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\n")


@pytest.fixture
def index(tmp_path, monkeypatch):
    (index := tmp_path / "index").mkdir()
    add_wheel(index, "builder", 1)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))
    return index


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = ScratchPi(tmp_path)
    pi.online = False
    pi.packages |= {"python3-lgpio", "polkitd", "dnsmasq-base"}
    (pi.checkout / "pyproject.toml").write_text(PROJECT)
    (pi.checkout / "constraints.txt").write_text(PINS)
    shutil.copytree(ROOT / "hardware/pi", pi.checkout / "hardware/pi")
    (pi.checkout / "hardware/pi/install.py").write_text(ON_THE_PI)
    for name, body in STAND_INS.items():
        (tmp_path / name).write_text(f"#!/bin/sh{body}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PYTHON", sys.executable)
    monkeypatch.setenv("SCRATCH_PI", str(tmp_path / "state"))
    return pi


def send(pi, arguments, to="ann@pi"):
    pi.root.with_name("state").write_bytes(pickle.dumps(pi))
    return cli.send(cli.parse([*arguments.split(), "--ssh", to]), pi.checkout)


def afterwards(pi):
    return pickle.loads(pi.root.with_name("state").read_bytes())


def test_a_pi_with_no_internet_is_installed_and_updated_even_as_the_line_drops(
    pi, index, tmp_path, monkeypatch, capfd
):
    for version in (1, 2):
        add_wheel(index, "pips", version, f"py3-none-manylinux2014_{platform.machine()}")
    typed = iter(["wrong", "it's $ecret"])
    monkeypatch.setenv("SUDO_WANTS", "it's $ecret")
    monkeypatch.setattr(getpass, "getpass", lambda prompt: next(typed))
    assert send(pi, "standalone --hotspot --country gb") == 0
    said = "".join(capfd.readouterr())
    assert "ssh -t ann@pi sudo reboot" in said and "$ecret" not in said and "asks" not in said
    assert (tmp_path / "ssh.log").read_text() == "ann@pi\n"

    pi = afterwards(pi)
    pi.boot()
    shutil.rmtree(index)  # The laptop has joined the hotspot.
    monkeypatch.delenv("SUDO_WANTS")
    monkeypatch.setenv("DROP_AT", "systemctl stop")
    pi.publish("two")
    assert send(pi, "update") == 1
    assert "the Pi finishes it" in capfd.readouterr().err
    for _ in range(3000):
        if not (tmp_path / "ssh.done").exists():
            time.sleep(0.01)
    assert afterwards(pi).running == {"appledial": "two", "appledial-firmware": "two"}


def test_a_dry_run_needs_no_wheels(pi, index, capsys):
    before = pi.files()
    assert send(pi, "uart --dry-run") == 0
    assert "would write /boot/firmware/config.txt" in capsys.readouterr().out
    assert pi.files() == before


def test_a_refusal_on_the_pi_is_the_laptops_too(pi, capsys):
    assert send(pi, "update") == 1
    assert "no dial to update" in capsys.readouterr().out


def test_a_pi_that_cannot_be_reached_and_a_laptop_with_no_ssh_are_named(pi, monkeypatch, capsys):
    assert send(pi, "update", to="ann@elsewhere") == 1
    assert "connection to ann@elsewhere failed" in capsys.readouterr().err
    monkeypatch.setenv("PATH", str(pi.root))
    assert send(pi, "update") == 1
    assert "no `ssh`" in capsys.readouterr().err


def test_the_wheels_are_for_the_pis_processor_python_and_glibc_and_can_be_fetched_ahead(pi, index):
    for version in (1, 2):
        for tag in ("2_28_aarch64", "2_39_aarch64", "2_28_x86_64"):
            for python in ("cp311-cp311", "cp313-cp313"):
                add_wheel(index, "pips", version, f"{python}-manylinux_{tag}")
    assert cli.download(pi.checkout) == 0
    shutil.rmtree(index)
    for facts, wheel in (
        (("3.11.2", "2.36"), "pips-1-cp311-cp311-manylinux_2_28_aarch64.whl"),
        (("3.13.5", "2.41"), "pips-2-cp313-cp313-manylinux_2_39_aarch64.whl"),
    ):
        folder = wheels.gather(pi.checkout, wheels.Target("aarch64", *facts))
        assert {path.name for path in folder.iterdir()} == {"builder-1-py3-none-any.whl", wheel}


def machine(python, system="Linux"):
    return {
        "python_full_version": python,
        "python_version": python.rpartition(".")[0],
        "platform_system": system,
        "sys_platform": {"Linux": "linux", "Darwin": "darwin", "Windows": "win32"}[system],
        "extra": "",
    }


def applies(requirement, environment):
    return not requirement.marker or requirement.marker.evaluate(environment)


@pytest.mark.parametrize("python", ["3.11.2", "3.13.5"])
def test_the_pins_are_those_that_the_pis_own_pip_will_ask_for(python):
    text = (ROOT / "constraints.txt").read_text()
    pins = [Requirement(line) for line in text.splitlines() if not line.startswith("#")]
    chosen = wheels.pins_for(text, python)
    assert {f"{p.name}{p.specifier}" for p in pins if applies(p, machine(python))} <= set(chosen)
    assert len(chosen) == len({pin.partition("==")[0] for pin in chosen})


def test_no_laptop_leaves_out_a_package_that_a_pi_needs():
    """pip follows each package's own markers as the laptop sees them, whatever it is told."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    needs = {}

    def fetched(environment):
        found, waiting = set(), [Requirement(line) for line in wanted]
        for requirement in waiting:
            name = canonicalize_name(requirement.name)
            if name not in found and applies(requirement, environment):
                found.add(name)
                if name not in needs and name != "colorama":
                    needs[name] = [Requirement(line) for line in requires(name) or ()]
                waiting += needs.get(name, ())
        return found

    on_a_pi = fetched(machine("3.11.2")) | fetched(machine("3.13.5"))
    for system in ("Linux", "Darwin", "Windows"):
        for python in ("3.11.9", "3.15.0"):
            assert fetched(machine(python, system)) - {"colorama"} == on_a_pi
