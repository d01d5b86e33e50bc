"""One virtual Pi: its card, its power, and SSH to it."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from typing import IO

from scripts.virtual_pi import image
from scripts.virtual_pi.dial import BREADBOARD, PATIENCE, Dial, Failed, Parts, until

_QEMU = (
    "qemu-system-x86_64 -accel tcg -cpu Nehalem -m 512 -nodefaults -display none -no-reboot "
    "-device virtio-rng-pci -device virtio-net-pci,netdev=runner,romfile= "
    "-drive file=card,format=raw,if=virtio,cache=unsafe "
    "-virtfs local,path=share,mount_tag=share,security_model=none,readonly=on "
    "-serial file:console.txt -serial chardev:wires "
    # The Pi's clock counts instructions, so a busy machine cannot turn a press into a hold.
    "-icount shift=1"
)
_KERNEL = (
    "console=ttyS0 quiet panic=-1 net.ifnames=0 "
    # For the emulator's sake. With fine timers, lgpio's polling takes most of its time.
    "highres=off mitigations=off init_on_alloc=0 norandmaps"
)
_SSH_CONFIG = """\
HostName 127.0.0.1
Port {port}
IdentityFile "{folder}/key"
IdentitiesOnly yes
UserKnownHostsFile /dev/null
StrictHostKeyChecking no
BatchMode yes
LogLevel error
Match user root
ControlMaster auto
ControlPath "{folder}/ssh"
ControlPersist yes
"""


class Pi:
    dial: Dial

    def __init__(self, system: str, folder: Path) -> None:
        """Make a Pi with a new card, which keeps all its files in `folder`."""
        self.system = system
        self.folder = folder
        self._parts = BREADBOARD
        self._qemu: subprocess.Popen[bytes] | None = None
        left_out = shutil.ignore_patterns(
            ".*", "tests", "docs", "dist", "node_modules", "__pycache__"
        )
        self.checkout = folder / "checkout"
        """A copy, for a scenario to make new versions of."""
        shutil.copytree(Path(__file__).parents[2], self.checkout, ignore=left_out)
        share = shutil.copytree(Path(__file__).with_name("guest"), folder / "share")
        shutil.copy(image.parts() / f"lgpio-{system}.deb", share / "lgpio.deb")
        subprocess.run(["cp", "--sparse=always", image.card(system), folder / "card"], check=True)
        subprocess.run(["ssh-keygen", "-qN", "", "-t", "ed25519", "-f", folder / "key"], check=True)
        (folder / "key.pub").rename(share / "key.pub")
        # The installer runs the `ssh` on PATH.
        wrapper = folder / "bin" / "ssh"
        wrapper.parent.mkdir()
        wrapper.write_text(f'#!/bin/sh\nexec {shutil.which("ssh")} -F "{folder}/ssh_config" "$@"\n')
        wrapper.chmod(0o755)

    def switch_on(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        (self.folder / "ssh_config").write_text(_SSH_CONFIG.format(port=port, folder=self.folder))
        (self.folder / "console.txt").write_text("")
        ours, theirs = socket.socketpair()
        parts = image.parts()
        with theirs:
            self._qemu = subprocess.Popen(
                [
                    *_QEMU.split(),
                    *("-kernel", parts / "kernel", "-initrd", parts / "initrd", "-append", _KERNEL),
                    *("-chardev", f"socket,id=wires,fd={theirs.fileno()}"),
                    *("-netdev", f"user,id=runner,restrict=on,hostfwd=tcp:127.0.0.1:{port}-:22"),
                ],
                cwd=self.folder,
                pass_fds=[theirs.fileno()],
            )
        self.dial = Dial(ours, self._parts)
        until("the machine to boot", lambda: self._is_off() or "SSH is up" in self._console())
        until("SSH", lambda: self._is_off() or self.succeeds("true"))
        self.run("systemctl is-system-running --wait || true")

    def fit(self, parts: Parts) -> None:
        """Change what is on the header, of a Pi that has been switched on at least once."""
        self._parts = parts
        self.dial.fit(parts)

    def pull_plug(self) -> None:
        if self._qemu:
            self._qemu.kill()
            self.wait_until_off()

    def wait_until_off(self) -> None:
        until("the machine to power off", self._is_off)
        self.dial.close()

    def switch_off(self) -> None:
        self._ssh("systemctl poweroff")
        self.wait_until_off()

    def run(self, command: str) -> str:
        """Run a shell command as root, and return its output. It must succeed."""
        done = self._ssh(command)
        if done.returncode:
            raise Failed(f"`{command}` gave {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout.strip()

    def succeeds(self, command: str) -> bool:
        return self._ssh(command).returncode == 0

    def start(self, command: str) -> "subprocess.Popen[str]":
        """Start a command as root, with pipes to its input and output."""
        return subprocess.Popen(
            self._as_root(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def log_in(self, command: str, output: IO[str] | int) -> "subprocess.Popen[str]":
        """Start a command in a terminal, in a new login of the ordinary user."""
        return subprocess.Popen(
            [self.folder / "bin/ssh", "-tt", "pi@pi", command],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def upload(self, *folders: Path) -> None:
        """Copy some of the folders in `self.folder` to the ordinary user's home."""
        names = [folder.relative_to(self.folder) for folder in folders]
        pack: list[str | Path] = ["tar", "c", "--exclude=dist", "-C", self.folder, *names]
        archive = subprocess.run(pack, stdout=subprocess.PIPE, check=True).stdout
        subprocess.run([self.folder / "bin/ssh", "pi@pi", "tar xm"], input=archive, check=True)

    def install(self, *arguments: str) -> "subprocess.Popen[str]":
        """Start the installer on the laptop."""
        installer = self.checkout / "hardware/pi/install.py"
        return subprocess.Popen(
            [sys.executable, installer, *arguments, "--ssh", "pi@pi"],
            env=os.environ | {"PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def journal(self) -> str:
        """This boot's journal, or the serial console's output if SSH fails."""
        try:
            return self.run("journalctl --boot --output=short-monotonic")
        except (Failed, subprocess.TimeoutExpired):
            return self._console()

    def _console(self) -> str:
        return (self.folder / "console.txt").read_text(errors="replace")

    def _is_off(self) -> bool:
        return self._qemu is None or self._qemu.poll() is not None

    def _as_root(self, command: str) -> list[str | Path]:
        return [self.folder / "bin/ssh", "root@pi", command]

    def _ssh(self, command: str) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(
            self._as_root(command), input="", capture_output=True, text=True, timeout=PATIENCE
        )
