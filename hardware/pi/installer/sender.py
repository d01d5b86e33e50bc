"""The laptop's end of `--ssh`.

It opens one connection, so that each password is asked for once, and answers the Pi's questions
in turn: sudo's password, the text of `receiver.py`, the project's source, and wheels.
"""

import getpass
import io
import json
import subprocess
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from hardware.pi.installer import receiver, software, wheels
from hardware.pi.installer.receiver import QUESTION
from hardware.pi.installer.system import InstallError

_PASSWORD = f"{QUESTION}password"
# What ssh runs on the Pi: a line of Python that asks for the receiver, and runs it. sudo reads its
# password from the same stream, so nothing may be sent before the Pi asks for it.
_COMMAND = (
    f"sudo -S -p '{_PASSWORD}' python3 -c 'import json, sys; print(sys.argv[1], flush=True); "
    f"exec(json.loads(input()))' '{QUESTION}receiver' 2>&1"
)
_SSH_FAILED = 255


def install(destination: str, arguments: list[str], checkout: Path) -> int:
    """Run the installer on the Pi with these arguments, and return its exit status."""
    command = ["ssh", "-T", "-o", "ServerAliveInterval=30", "--", destination, _COMMAND]
    try:
        ssh = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    except FileNotFoundError:
        raise InstallError(
            "There is no `ssh` on this computer. Install OpenSSH's client."
        ) from None
    assert ssh.stdin and ssh.stdout
    with suppress(ConnectionError), ssh:
        try:
            for line in _read_lines(ssh.stdout):
                output, asked, question = line.partition(QUESTION)
                print(output, end="", flush=True)
                if asked:
                    ssh.stdin.write(_answer(question, destination, arguments, checkout))
                    ssh.stdin.flush()
        except (InstallError, KeyboardInterrupt):
            ssh.terminate()
            raise
    if ssh.wait() == _SSH_FAILED:
        raise InstallError(
            f"The connection to {destination} failed, as ssh says above. If an update had begun, "
            "the Pi finishes it or puts the old version back by itself. Run this again to be sure."
        )
    return ssh.returncode


def _read_lines(stream: IO[bytes]) -> Iterator[str]:
    """The Pi's output, a line at a time. sudo's prompt counts as a line, though it has no end."""
    line = b""
    while byte := stream.read(1):
        line += byte
        if line.endswith((b"\n", _PASSWORD.encode())):
            yield line.decode(errors="replace")
            line = b""
    yield line.decode(errors="replace")


def _answer(question: str, destination: str, arguments: list[str], checkout: Path) -> bytes:
    """The bytes to send in reply to one of the Pi's questions."""
    match question.split(maxsplit=1):
        case ["password"]:
            try:
                return getpass.getpass(f"{destination}'s password, for sudo: ").encode() + b"\n"
            except EOFError:
                raise InstallError(
                    "sudo on the Pi wants a password. Run this in a terminal."
                ) from None
        case ["receiver"]:
            text = Path(receiver.__file__).read_text(encoding="ascii")
            program = f"{text}\nsys.exit(main({arguments!r}))"
            return json.dumps(program).encode() + b"\n"
        case ["source"]:
            installer = software.files_in(checkout, "hardware/pi")
            return _zip_with_size(checkout, [*software.sources(checkout), *installer])
        case ["wheels", target]:
            folder = wheels.gather(checkout, wheels.Target(*json.loads(target)))
            return _zip_with_size(folder, folder.glob("*.whl"))
    raise InstallError(
        f"The Pi asked for {question.strip()[:40]!r}, which this installer cannot give."
    )


def _zip_with_size(folder: Path, paths: Iterable[Path]) -> bytes:
    """A zip of the files, after a line that gives its size."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", strict_timestamps=False) as archive:
        for path in paths:
            archive.write(path, path.relative_to(folder))
    return b"%d\n%b" % (len(data.getvalue()), data.getvalue())
