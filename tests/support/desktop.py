"""A Linux desktop's session bus, as far as a program that wants to keep the screen on can tell."""

import socketserver
import threading
from contextlib import contextmanager
from itertools import count

from jeepney import HeaderFields, Parser, new_error, new_method_return


class _Caller(socketserver.StreamRequestHandler):
    def handle(self):
        self.rfile.readline()  # AUTH
        self.wfile.write(b"OK " + b"0" * 32 + b"\r\n")
        self.rfile.readline()  # BEGIN
        parser, serials = Parser(), count(1)
        while data := self.rfile.read1():
            for call in parser.feed(data):
                self.wfile.write(self.answer(call).serialise(next(serials)))

    def answer(self, call):
        fields = call.header.fields
        if fields[HeaderFields.member] == "Hello":
            return new_method_return(call, "s", (":1.1",))
        if fields[HeaderFields.destination] != "org.freedesktop.ScreenSaver":
            return new_error(call, "org.freedesktop.DBus.Error.ServiceUnknown")
        self.server.asked.append(fields[HeaderFields.member])
        self.server.answering.wait()
        if fields[HeaderFields.member] == "Inhibit":
            return new_method_return(call, "u", (7,))
        return new_method_return(call)


@contextmanager
def desktop(monkeypatch):
    """`asked` lists what its screen saver was asked. It hangs while `answering` is clear."""
    with socketserver.ThreadingUnixStreamServer("", _Caller) as bus:  # Linux picks a free name.
        bus.daemon_threads = True
        bus.asked = []
        bus.answering = threading.Event()
        bus.answering.set()
        name = bus.server_address[1:].decode()
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:abstract={name}")
        threading.Thread(target=bus.serve_forever, args=(0.02,)).start()
        try:
            yield bus
        finally:
            bus.answering.set()
            bus.shutdown()
