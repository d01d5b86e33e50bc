"""The one exception whose message is meant for whoever builds or runs the dial."""

from appledial_languages import Message, verbatim


class Fault(Exception):
    """Something does not work. The message gives the cause and the cure. `str()` is its English.

    A fault that the panel or a page can show takes a `Message`. A plain string is for the maker's
    tools, the settings file and the logs, which are in English.
    """

    def __init__(self, message: Message | str) -> None:
        super().__init__(message)
        self.message = verbatim(message) if isinstance(message, str) else message
