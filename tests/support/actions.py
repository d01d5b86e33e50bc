"""Every message that any page can send."""

from typing import get_args

from appledial.web import actions
from appledial.web.emulator import DialAction

EVERY_ACTION = sorted(
    get_args(actions.FROM_HOST | actions.FROM_PHONE | DialAction), key=lambda kind: kind.__name__
)
