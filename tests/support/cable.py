"""A dial that is only its messages."""

import threading

from appledial_firmware import frames, protocol
from tests.support.processes import eventually
from tests.support.terminal import Terminal


class Cable(Terminal):
    """The dial's end of a pseudo-terminal.

    Like a real dial, it replies to every message, even while the test is busy elsewhere. The table
    takes a dial that has been silent for a few seconds to be unplugged.
    """

    def __init__(self):
        super().__init__()
        self.prompt = None
        """The prompt that `until` last returned."""
        self._newest_prompt = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_replying, daemon=True)
        self._thread.start()

    def _keep_replying(self):
        reader = frames.dial_reader()
        while not self._closing.is_set():
            for message in reader.feed(self.read(0.01)):
                here = protocol.Here(protocol.VERSION, showing=getattr(message, "id", ""))
                self.write(frames.encode(here))
                if not isinstance(message, protocol.Hello):
                    self._newest_prompt = message

    def until(self, wanted):
        def arrived():
            self.prompt = self._newest_prompt
            return self.prompt and wanted(self.prompt)

        eventually(arrived)
        return self.prompt

    def answer(self, value):
        id = self.prompt.id
        self.write(frames.encode(protocol.Answer(id, value)))
        return self.until(lambda prompt: prompt.id != id)

    def close(self):
        self._closing.set()
        self._thread.join()
        super().close()
