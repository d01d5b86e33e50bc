"""The project as pip installs it, used from outside the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.clients import Client, fetch, host_client
from tests.support.paths import ROOT

OFFLINE = ("--quiet", "--no-deps", "--no-build-isolation", "--no-index")


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("appledial-*.whl"))


def git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_plays(source, tmp_path, monkeypatch, serve):
    site = tmp_path / "site"
    run(sys.executable, "-m", "pip", "install", *OFFLINE, "--target", site, source(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(site))
    where = "import appledial as a, appledial_firmware as f; print(a.__file__); print(f.__file__)"
    assert all(line.startswith(str(site)) for line in run(sys.executable, "-c", where).splitlines())

    scripts = site / "bin"
    suffix = ".exe" if os.name == "nt" else ""
    assert json.loads(run(scripts / f"appledial{suffix}", "demo", "apple-dearie", "--json"))["over"]
    assert "0." in run(scripts / f"appledial-firmware{suffix}", "--version")

    server = serve("--sim")
    for file in ("table.html", "phone.html", "shared/theme.css", "shared/socket.js"):
        assert fetch(server, f"/static/{file}").status == 200
    with Client(server, "/ws/dial", Cookie=server.host_cookie()) as dial:
        dial.until(lambda view: "Choose a game" in view["dial"]["text"])
    with host_client(server) as host:
        assert host.view["host"]["deck_answers"] >= 450
