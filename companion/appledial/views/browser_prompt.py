"""A screen's prompt as a browser is sent it, which is in that browser's language."""

from msgspec.structs import replace

from appledial.steps.screens import Screen
from appledial_firmware.protocol import Prompt
from appledial_languages import Language, Translatable


class BrowserPrompt(Translatable[Prompt]):
    def __init__(self, screen: Screen) -> None:
        caption = screen.browser_caption or screen.caption
        choices = (replace(each, label=each.browser_label or each.label) for each in screen.choices)
        self.screen = replace(screen, caption=caption, choices=tuple(choices))

    def in_language(self, language: Language) -> Prompt:
        return self.screen.prompt_in(language)
