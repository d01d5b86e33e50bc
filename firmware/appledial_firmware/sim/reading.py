"""What a test can read from a simulated dial, in virtual time or in real time."""

from abc import ABC, abstractmethod

from appledial_firmware.logic.describing import describe
from appledial_firmware.logic.view import View
from appledial_firmware.logic.widget import Widget
from appledial_firmware.protocol import Prompt


class ReadableDial(ABC):
    """Each reading first lets the dial catch up with what has been done to it."""

    @property
    def prompt(self) -> Prompt | None:
        """The host's latest prompt."""
        widget = self._current_widget()
        return widget.prompt if widget else None

    @property
    def selected(self) -> int | None:
        """The index of the selected option, or of the reel's face."""
        widget = self._current_widget()
        return widget.selected if widget else None

    def text(self) -> str:
        """What was last sent to the panel, in words; empty while it is blanked or failing."""
        view = self._shown_view()
        return describe(view) if view else ""

    @abstractmethod
    def _current_widget(self) -> Widget | None: ...

    @abstractmethod
    def _shown_view(self) -> View | None: ...
