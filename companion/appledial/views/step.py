"""The game's step, as one browser may see it."""

from msgspec.structs import replace

from appledial.room.browser_step import BrowserStep, needs_cover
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
    visible_prompt = None
    if not secret or step.is_uncovered_for(viewer):
        visible_prompt = replace(prompt, caption=screen.browser_caption or prompt.caption)
    return StepView(
        id=prompt.id,
        who=prompt.who,
        secret=secret,
        prompt=visible_prompt,
        button=screen.button,
        quotes=screen.caption_is_card,
        cover_after=prompt.reading_seconds if isinstance(prompt, Choose) else _FACE_SECONDS,
        spin=screen.prompt if isinstance(screen.prompt, Direction) else None,
        offer=screen.offer,
    )
