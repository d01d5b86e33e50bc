"""The game's step, as one browser may see it."""

from msgspec.structs import replace

from appledial.room.browser_step import BrowserStep, needs_cover
from appledial.views.browser_prompt import BrowserPrompt
from appledial.views.shapes import StepView
from appledial_firmware.protocol import Choose, Direction

_FACE_SECONDS = 5
"""Seconds until an untouched secret, such as an apple's face, is covered again."""


def step_view(step: BrowserStep, viewer: object) -> StepView | None:
    prompt = step.prompt
    screen = step.screen
    if prompt is None or screen is None:
        return None
    secret = needs_cover(prompt)
    view = StepView(
        id=prompt.id,
        who=prompt.who,
        secret=secret,
        button=screen.button,
        quotes=screen.caption_is_card,
        cover_after=prompt.reading_seconds if isinstance(prompt, Choose) else _FACE_SECONDS,
    )
    if not secret or step.is_uncovered_for(viewer):
        view.prompt = BrowserPrompt(replace(screen, bare_prompt=prompt))
    if isinstance(prompt, Direction):
        view.spin = BrowserPrompt(screen)
    if screen.offer:
        view.offer = BrowserPrompt(screen.offer)
    return view
