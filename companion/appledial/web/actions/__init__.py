"""The messages that pages send over their sockets, each beside the code that carries it out.

A message is `{"do": NAME, "ref": NUMBER, ...}`, where NAME is its class's name in kebab case:
`AddPlayer` is `add-player`. The reply is `{"reply": NUMBER, "error": TEXT or null, "result": VALUE
or null}`, and is sent after any view that the message changed.

A class's bases say who may send it. The host's socket decodes only `HostAction`s and a phone's only
`PhoneAction`s, so no handler has to check a role.
"""

from functools import reduce
from operator import or_
from typing import Any

# Importing a module is what registers its actions.
from appledial.web.actions import (  # noqa: F401
    cards,
    dealt_game,
    history,
    lesson,
    lobby,
    mending,
    own_seat,
    players,
    step,
    waiting,
)
from appledial.web.actions.base import Action, HostAction, PhoneAction


def _union_of(role: type[Action]) -> Any:
    return reduce(or_, role.__subclasses__())


FROM_HOST = _union_of(HostAction)
FROM_PHONE = _union_of(PhoneAction)
