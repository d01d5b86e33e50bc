"""A dial that is only its messages."""

from appledial_firmware import frames, protocol
from tests.support.processes import eventually
from tests.support.terminal import Terminal


class Cable(Terminal):
    """The dial's end of a pseudo-terminal, answering as fast as it is asked."""

    def __init__(self):
        super().__init__()
        self._reader, self.prompt = frames.dial_reader(), None

    def until(self, wanted):
        def arrived():
            for message in self._reader.feed(self.read(0)):
                self.prompt = self.prompt if isinstance(message, protocol.Hello) else message
                here = protocol.Here(protocol.VERSION, showing=getattr(message, "id", ""))
                self.write(frames.encode(here))
            return self.prompt and wanted(self.prompt)

        eventually(arrived)
        return self.prompt

    def answer(self, value):
        id = self.prompt.id
        here = protocol.Here(protocol.VERSION, showing=id)
        self.write(frames.encode(here) + frames.encode(protocol.Answer(id, value)))
        return self.until(lambda prompt: prompt.id != id)
