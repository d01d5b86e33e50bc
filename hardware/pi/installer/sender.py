"""The laptop's end of `--ssh`: one connection, so that each password is asked for once."""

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
from hardware.pi.installer.system import Stopped

_PASSWORD = f"{QUESTION}password"
# sudo reads the password from the same stream, so nothing is sent until it is asked for.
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
        raise Stopped("There is no `ssh` on this computer. Install OpenSSH's client.") from None
    assert ssh.stdin and ssh.stdout
    with suppress(ConnectionError), ssh:
        try:
            for line in _lines(ssh.stdout):
                said, asked, question = line.partition(QUESTION)
                print(said, end="", flush=True)
                if asked:
                    ssh.stdin.write(_answer(question, destination, arguments, checkout))
                    ssh.stdin.flush()
        except (Stopped, KeyboardInterrupt):
            ssh.terminate()
            raise
    if ssh.wait() == _SSH_FAILED:
        raise Stopped(
            f"The connection to {destination} failed, as ssh says above. If an update had begun, "
            "the Pi finishes it or puts the old version back by itself. Run this again to be sure."
        )
    return ssh.returncode


def _lines(stream: IO[bytes]) -> Iterator[str]:
    """sudo's prompt counts as a line, though it has no line end."""
    line = b""
    while byte := stream.read(1):
        line += byte
        if line.endswith((b"\n", _PASSWORD.encode())):
            yield line.decode(errors="replace")
            line = b""
    yield line.decode(errors="replace")


def _answer(question: str, destination: str, arguments: list[str], checkout: Path) -> bytes:
    match question.split(maxsplit=1):
        case ["password"]:
            try:
                return getpass.getpass(f"{destination}'s password, for sudo: ").encode() + b"\n"
            except EOFError:
                raise Stopped("sudo on the Pi wants a password. Run this in a terminal.") from None
        case ["receiver"]:
            text = Path(receiver.__file__).read_text(encoding="ascii")
            return json.dumps(f"{text}\nsys.exit(main({arguments!r}))").encode() + b"\n"
        case ["source"]:
            installer = software.files_in(checkout, "hardware/pi")
            return _zipped(checkout, [*software.sources(checkout), *installer])
        case ["wheels", facts]:
            folder = wheels.gather(checkout, wheels.Target(*json.loads(facts)))
            return _zipped(folder, folder.glob("*.whl"))
    raise Stopped(f"The Pi asked for {question.strip()[:40]!r}, which this installer cannot give.")


def _zipped(folder: Path, paths: Iterable[Path]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", strict_timestamps=False) as archive:
        for path in paths:
            archive.write(path, path.relative_to(folder))
    return b"%d\n%b" % (len(data.getvalue()), data.getvalue())
