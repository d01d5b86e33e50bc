"""TypeScript's types for what pages receive and send, made from the structs. A script names one so:

/** @import { TableView } from "appledial/views" */
/** @import { PhoneAction } from "appledial/actions" */
"""

import json
from collections.abc import Iterator
from typing import get_type_hints

from msgspec import Struct, inspect

from appledial.history import player
from appledial.shelf.browsing import Found
from appledial.views import host_shapes, shapes
from appledial.web import actions
from appledial.web.constants import CONSTANTS
from appledial_languages import Message, Translatable

_PLAIN = {
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.AnyType: "unknown",
}


def declarations() -> str:
    views: dict[str, object] = {
        "TableView": shapes.TableView,
        "HostView": host_shapes.HostView,
        "SeatView": shapes.SeatView,
        "Giving": host_shapes.Giving,
        "Weighed": host_shapes.Weighed,
        "Found": Found,
    }
    messages = {"HostAction": actions.FROM_HOST, "PhoneAction": actions.FROM_PHONE}
    # A JSON value is also the spelling of its own type.
    facts = "".join(f"  export const {name}: {json.dumps(v)};\n" for name, v in CONSTANTS.items())
    return (
        module("appledial/views", views)
        + module("appledial/actions", messages, sent=True)
        + module("appledial/history", {"Profile": player.Profile})
        + f'declare module "*/constants.js" {{\n{facts}}}\n'
    )


def worded(translatable: type[Translatable[object]]) -> object:
    """The type that a value of this class has once it is put into a language."""
    if issubclass(translatable, Message):
        return str
    return get_type_hints(translatable.in_language)["return"]


def module(name: str, roots: dict[str, object], sent: bool = False) -> str:
    """The roots and every struct that they reach. A field with a default may be missing from what
    a page has `sent`, but from what it receives only if the struct omits defaults."""
    bodies: dict[type[Struct], str] = {}

    def fields(struct: inspect.StructType) -> Iterator[str]:
        if struct.tag_field:
            yield f"{json.dumps(struct.tag_field)}: {json.dumps(struct.tag)}"
        omits = sent or struct.cls.__struct_config__.omit_defaults
        for field in struct.fields:
            mark = "?" if omits and not field.required else ""
            yield f"{json.dumps(field.encode_name)}{mark}: {spell(field.type)}"

    def spell(kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType(cls=cls, array_like=False):
                if cls not in bodies:
                    bodies[cls] = ""  # A struct may contain itself.
                    bodies[cls] = "".join(f"    {field};\n" for field in fields(kind))
                return cls.__name__
            case inspect.Metadata():
                return spell(kind.type)
            case inspect.UnionType():
                return " | ".join(map(spell, kind.types))
            case inspect.LiteralType():
                return " | ".join(json.dumps(value) for value in kind.values)
            case inspect.EnumType():
                return " | ".join(json.dumps(member.value) for member in kind.cls)
            case inspect.CollectionType():
                return f"Array<{spell(kind.item_type)}>"
            case inspect.TupleType():
                return f"[{', '.join(map(spell, kind.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {spell(kind.value_type)}>"
            case inspect.CustomType(cls=cls) if issubclass(cls, Translatable):
                return spell(inspect.type_info(worded(cls)))
        if type(kind) not in _PLAIN:
            raise TypeError(f"{kind} has no TypeScript spelling yet. Add one in {__file__}.")
        return _PLAIN[type(kind)]

    spelt = {root: spell(inspect.type_info(kind)) for root, kind in roots.items()}
    lines = [f"  export type {root} = {text};\n" for root, text in spelt.items() if root != text]
    lines += [f"  export type {cls.__name__} = {{\n{body}  }};\n" for cls, body in bodies.items()]
    return f'declare module "{name}" {{\n{"".join(lines)}}}\n'
