"""A host that keeps to the protocol and plays no game: a test hands it each prompt."""

from msgspec.structs import replace

from appledial_firmware import frames
from appledial_firmware.protocol import (
    CW,
    HEARTBEAT,
    RETRY,
    VERSION,
    Answer,
    Apple,
    Choose,
    Dice,
    Direction,
    Hello,
    Here,
    Hold,
    Option,
    Reel,
    Skull,
)
from appledial_firmware.sim import SimulatedDial

FACES = (Apple(3), Skull(), Apple(1), Apple(5))
SPIN = Direction(who="Ana", title="4", picture=Dice((4,)), steps=4, hint="shield it and turn")
REEL = Reel(who="Ana", faces=FACES, direction=CW)
DECIDE = Choose(who="Ben", selected=None, options=(Option("Eat"), Option("Pass")))


def menu(count, **fields):
    return Choose(options=tuple(Option(f"Item {i}") for i in range(count)), **fields)


def largest(**fields):
    """A prompt whose line is as long as a frame may be."""
    prompt = Choose(options=(Option("Apple " * 19),) * 256, caption="x", **fields)
    room = frames.MAX_FRAME - len(frames.encode(prompt).strip())
    return replace(prompt, caption="x" * (1 + room))


def dial_with(*prompts, delay=0.0, **options):
    host = Host(*prompts, delay=delay)
    return SimulatedDial(host, **options), host


class Host:
    """Shows the prompts in turn, moving on at each reply, `delay` seconds after it."""

    def __init__(self, *prompts, start="a1", version=VERSION, delay=0.0):
        self.start, self.version, self.delay = start, version, delay
        self.count = 0
        self.prompt = self.here = None
        self.replies = []
        self.upcoming = list(prompts)
        self._reader = frames.host_reader()
        self._due = 0.0
        self._answered = None
        self._next_at = 0.0

    @property
    def values(self):
        return [reply.value if isinstance(reply, Answer) else "hold" for reply in self.replies]

    def show(self, prompt):
        if isinstance(prompt, Reel) and self.prompt and not prompt.after:
            prompt = replace(prompt, after=self.prompt.id)
        self.count += 1
        self.prompt = replace(prompt, id=f"{self.start}-{self.count}")
        self._due, self._next_at = 0.0, None

    def receive(self, data, now):
        for message in self._reader.feed(data):
            if isinstance(message, Here):
                if message.version == self.version:
                    if not self.here:
                        self._due = 0.0
                    self.here = message
            elif isinstance(message, Answer | Hold) and self._is_fresh(message):
                self._answered = message.id
                self.replies.append(message)
                self._next_at = now + self.delay

    def _is_fresh(self, reply):
        return self.prompt and reply.id == self.prompt.id and reply.id != self._answered

    def poll(self, now):
        if self.upcoming and self._next_at is not None and now >= self._next_at:
            self.show(self.upcoming.pop(0))
        if now < self._due:
            return b""
        if not (self.here and self.prompt):
            self._due = now + RETRY
            return frames.encode(Hello(self.version))
        self._due = now + (HEARTBEAT if self.here.showing == self.prompt.id else RETRY)
        return frames.encode(self.prompt)
