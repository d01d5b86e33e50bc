"""Opens a serial device or a pyserial URL as a `Port`, for either end of the link.

Every failure, from a missing device to an unplug in mid-write, is a `PortError`.
"""

import errno
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

import serial

from appledial_firmware.errors import Fault
from appledial_languages import Message, in_a_row, msg

BAUD = 115_200
WRITE_TIMEOUT = 4.0
"""Seconds for a write, enough for the largest frame on a UART. With a timeout of None or 0,
pyserial hangs on a full buffer."""
READ_SIZE = 65_536


class PortError(Fault):
    """The port cannot be opened, or has gone."""


class NoPeer(PortError):
    """No program is at the other end."""

    def __init__(self, symptom: Message) -> None:
        super().__init__(in_a_row(symptom, msg("Start the other end, or check the address.")))
        self.symptom = str(symptom).removesuffix(".")
        """In English, for the command line to put its own advice after."""


class Port(Protocol):
    def read(self, timeout: float) -> bytes:
        """Return as soon as anything arrives, or `b""` after `timeout` seconds."""

    def write(self, data: bytes) -> None: ...

    def interrupt(self) -> None:
        """From another thread, end a read or write in progress. Only `close` may follow."""

    def close(self) -> None: ...


def open_port(url: str) -> Port:
    """Open a device such as `/dev/ttyACM0` or `COM3`, or a URL such as `socket://host:port`."""
    try:
        return _SerialPort(url)
    except Exception as error:  # pyserial's URL handlers let KeyError and TypeError through
        if isinstance(error.__context__, ConnectionRefusedError):
            raise NoPeer(msg("Nothing is listening at {port}.", port=url)) from error
        raise PortError(_explain_open_error(url, error)) from error


def _explain_open_error(url: str, error: Exception) -> Message:
    code = getattr(error, "errno", None)
    text = str(error)
    # On Windows pyserial gives no errno, and a port in use is "access denied".
    if code == errno.ENOENT or "FileNotFoundError" in text:
        return msg(
            "{port} does not exist. Check the name, and that the cable carries data.", port=url
        )
    if code in (errno.EACCES, errno.EPERM):
        return msg(
            "No permission to open {port}. Run `sudo usermod -aG dialout $USER` and log in again.",
            port=url,
        )
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return msg(
            "{port} is busy. Close the program that has it open, such as another appledial.",
            port=url,
        )
    return msg(
        "Cannot open {port} ({error}). Give a serial device, or a URL like socket://HOST:PORT.",
        port=url,
        error=text,
    )


@contextmanager
def as_port_error(name: str, *, has_cable: bool = True) -> Iterator[None]:
    """Turn any error from using a port into a `PortError`.

    An unplug raises SerialException, OSError or termios.error, according to the call.
    """
    try:
        yield
    except (serial.SerialTimeoutException, TimeoutError) as error:
        raise NoPeer(msg("Nothing is reading {port}.", port=name)) from error
    except Exception as error:
        if not has_cable:
            raise PortError(msg("{port} has closed its link.", port=name)) from error
        raise PortError(
            msg("{port} was disconnected. Check the cable and the other end.", port=name)
        ) from error


class _SerialPort:
    def __init__(self, url: str) -> None:
        self._url = url
        write_timeout: float | None = WRITE_TIMEOUT
        if url.lower().startswith("rfc2217:"):
            # pyserial refuses a write timeout for RFC 2217, whose socket has its own.
            write_timeout = None
        self._serial: Any = serial.serial_for_url(
            url, BAUD, exclusive=True, write_timeout=write_timeout
        )
        self._socket: socket.socket | None = None
        """A second handle on a `socket://` connection, for what pyserial has no call for."""
        if url.lower().startswith("socket:"):
            self._socket = socket.socket(fileno=socket.dup(self._serial.fileno()))
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def read(self, timeout: float) -> bytes:
        with as_port_error(self._url):
            if self._serial.timeout != timeout:  # setting it reconfigures the device
                self._serial.timeout = timeout
            data: bytes = self._serial.read(1)
        if data:
            # An error here can wait for the next read, so that the first byte is not lost.
            with suppress(OSError):
                data += self._read_waiting()
        return data

    def _read_waiting(self) -> bytes:
        """Read whatever has already arrived."""
        if self._socket:  # for a socket, pyserial's in_waiting is only ever 0 or 1
            self._serial.timeout = 0
            return bytes(self._serial.read(READ_SIZE))
        return bytes(self._serial.read(min(self._serial.in_waiting, READ_SIZE)))

    def write(self, data: bytes) -> None:
        with as_port_error(self._url):
            self._serial.write(data)

    def interrupt(self) -> None:
        with suppress(Exception):
            if self._socket:
                self._socket.shutdown(socket.SHUT_RDWR)
            else:
                self._serial.cancel_read()
                self._serial.cancel_write()

    def close(self) -> None:
        if self._socket:
            self._socket.close()
            # On a thread, because pyserial sleeps for 0.3 s when it closes a socket.
            threading.Thread(target=self._serial.close, daemon=True).start()
            return
        with suppress(Exception):
            if self._serial.out_waiting:  # closing a tty waits for bytes that nobody will read
                self._serial.reset_output_buffer()
        with suppress(Exception):
            self._serial.close()
