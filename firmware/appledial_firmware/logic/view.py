"""What is on the screen at one moment, as a value, and the same thing in words."""

from msgspec import Struct

from appledial_firmware import protocol
from appledial_firmware.protocol import Choose, Direction, Prompt, Reel
from appledial_languages import Message, language, msg, msg_in, plural

# The levels of brightness.
FULL = 1.0
DIM = 0.3
OFF = 0.0

# Translators: The knob was turned the wrong way. About 10 characters.
OTHER_WAY = msg("other way")
# Translators: In brackets after a name in the dial's scores. As short as can be.
OUT = msg_in("out of the game", "out")


class View(Struct, frozen=True):
    """All that is needed to draw the screen.

    While a secret is covered, `prompt` is a plain `Show`, so the secret never reaches the drawing.
    """

    prompt: Prompt
    selected: int | None = None
    """The index of the selected option, or of the reel's face."""
    page: int = 0
    """Which page of a long text to show. It has no limits, so take it modulo the page count."""
    tumble_frames_left: int = 0
    """The frames of animation left until the dice come to rest, or 0 if none are rolling."""
    revealing: bool = False
    """The prompt's `reveal` fills the screen."""
    wrong_way: bool = False
    """The holder has just turned a reel against its direction."""
    note: str = ""
    note_page: int = 0
    low_voltage: bool = False
    brightness: float = FULL

    def say(self, message: Message) -> str:
        """Some of the firmware's own words, in the language of the prompt."""
        return message.in_language(language(self.prompt.language))

    @property
    def secret(self) -> bool:
        return protocol.is_secret(self.prompt)

    @property
    def title(self) -> str:
        if self.tumble_frames_left:
            # Translators: The die. A title on the dial, after a name: about 14 characters.
            return self.say(msg("Rolling..."))
        return self.prompt.title

    @property
    def caption(self) -> str:
        prompt = self.prompt
        if self.tumble_frames_left:
            return ""
        if isinstance(prompt, Choose) and prompt.layout != "strip":
            began_unselected = prompt.selected is None
            if began_unselected and self.selected is not None:
                return ""  # the options have taken the caption's place
        if isinstance(prompt, Direction) and not prompt.steps:
            # Translators: The apple is not turned. Hide the dial with your hand, and then look.
            return prompt.caption or self.say(msg("No spin. Shield it!"))
        return prompt.caption

    @property
    def clicks_left(self) -> int:
        if isinstance(self.prompt, Reel):
            return len(self.prompt.faces) - 1 - (self.selected or 0)
        if isinstance(self.prompt, Direction):
            return self.prompt.steps
        return 0

    @property
    def to_go(self) -> str:
        """The words under the number of clicks that are left."""
        # Translators: Under a large number: the clicks left in a spin. About 12 characters.
        return self.say(plural("to go", "to go", self.clicks_left))

    @property
    def hint(self) -> str:
        prompt = self.prompt
        if self.tumble_frames_left:
            return ""
        if isinstance(prompt, Reel):
            if self.clicks_left:
                # Translators: A hint beside the spinning apple. About 12 characters.
                return self.say(msg("keep turning"))
            # Translators: A hint beside the spinning apple. About 13 characters.
            return self.say(msg("press to hide"))
        if isinstance(prompt, Choose) and prompt.selected is None:
            if self.selected is None:
                return prompt.hint or self.say(msg("turn to choose"))
            # Translators: A hint beside a picture on the dial. About 14 characters.
            return self.say(msg("press to pick"))
        return prompt.hint
