"""Decoding what people write or type, and saying in plain words why it does not fit its shape.

msgspec alone decides what fits. Its complaints are for programmers, so once it has refused a value,
the value is compared with its shape to find the place and the cause. A place is a path of keys,
such as `apples[0].faces`.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from appledial.errors import Refused

_QUOTED = 40
"""The most characters of a key or a value that a message repeats."""
_MOST_PARTS = 1_000_000
"""Finding the place builds every part of a value, at up to 100 bytes each."""
_KINDS: dict[type, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a decimal number",
    str: "text",
    list: "a list",
    dict: "keys and values",
}
_DECODED_AS: dict[type[inspect.Type], type] = {
    inspect.NoneType: type(None),
    inspect.BoolType: bool,
    inspect.IntType: int,
    inspect.StrType: str,
    inspect.ListType: list,
    inspect.TupleType: list,
    inspect.VarTupleType: list,
    inspect.DictType: dict,
    inspect.StructType: dict,
}
_TOO_DEEP = "This is nested too deeply."
_UNEXPLAINED = "This holds a character or a number that cannot be read."

_decoder = cache(msgspec.json.Decoder)
_type_info = cache(inspect.type_info)


def decode(shape: Any, text: str | bytes) -> Any:
    """One line of JSON as a value of this shape, or a refusal."""
    try:
        return _decoder(shape).decode(text)
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    except ValueError:
        raise Refused(_complaint(shape, _parse(text))) from None


def convert(shape: Any, value: object) -> Any:
    """Plain values, such as TOML gives, as a value of this shape, or a refusal."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError:
        raise Refused(_complaint(shape, value)) from None


def _parse(text: str | bytes) -> object:
    """By the standard library, whose errors have a position, and which lets in broken text."""
    try:
        source = text if isinstance(text, str) else text.decode()
        if sum(map(source.count, ",[{")) > _MOST_PARTS:
            raise Refused("This is not laid out as it must be, and is too large to say where.")
        return json.loads(source, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        line = error.doc.strip()
        if line.startswith("{") and line.count("{") > line.count("}"):
            raise Refused("The line is cut short. It must be one whole JSON object.") from None
        raise Refused(f"This is not valid JSON, from character {error.pos + 1}.") from None
    except ValueError:  # Bytes that are no text, or a number with thousands of digits.
        raise Refused(_UNEXPLAINED) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Refused(f'"{_shown(key)}" is given twice.')
        found[key] = value
    return found


def _complaint(shape: Any, value: object) -> str:
    return next(_misfits(_type_info(shape), value, ""), _UNEXPLAINED)


def _misfits(shape: inspect.Type, value: Any, place: str) -> Iterator[str]:
    """A sentence for each way in which a value does not fit. Only the first is to be relied on."""
    choices = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    alike = [choice for choice in choices if _kind(choice) is type(value)]
    if not alike:
        yield _wrong_kind(choices[0], value, place)
        return
    match alike[0]:
        case inspect.StructType():
            structs = [each for each in alike if isinstance(each, inspect.StructType)]
            yield from _in_one_of(structs, value, place)
        case inspect.LiteralType(values=allowed) if value not in allowed:
            yield f"{_not_allowed(value, place)} Use one of these: {', '.join(map(str, allowed))}."
        case inspect.IntType(ge=least, le=most):
            if least is not None and value < least:
                yield f"{_subject(place)} must be at least {least:,}."
            if most is not None and value > most:
                yield f"{_subject(place)} can be at most {most:,}."
        case inspect.StrType(max_length=most):
            if any("\ud800" <= character <= "\udfff" for character in value):
                yield f"{_subject(place)} holds half of a character, perhaps of an emoji."
            if most is not None and len(value) > most:
                yield f"{_subject(place)} is too long. It can have at most {most:,} characters."
        case inspect.TupleType(item_types=items):
            yield from _wrong_length(value, len(items), len(items), place)
            for at, item in enumerate(items):
                yield from _misfits(item, value[at], f"{place}[{at}]")
        case inspect.CollectionType(item_type=item, min_length=least, max_length=most):
            yield from _wrong_length(value, least, most, place)
            for at, each in enumerate(value):
                yield from _misfits(item, each, f"{place}[{at}]")
        case inspect.DictType(value_type=item):
            for key, each in value.items():
                yield from _misfits(item, each, _inside(place, key))


def _in_one_of(
    structs: Sequence[inspect.StructType], value: dict[str, Any], place: str
) -> Iterator[str]:
    """Of several structs, the value's tag says which is meant."""
    key = structs[0].tag_field
    if key is None or (key not in value and len(structs) == 1):
        yield from _in_struct(structs[0], value, place)
    elif key not in value:
        yield f'"{_inside(place, key)}" is missing.'
    elif tagged := [struct for struct in structs if struct.tag == value[key]]:
        yield from _in_struct(tagged[0], value, place)
    else:
        yield from _misfits(inspect.StrType(), value[key], _inside(place, key))
        yield _not_allowed(value[key], _inside(place, key))


def _in_struct(struct: inspect.StructType, value: dict[str, Any], place: str) -> Iterator[str]:
    fields = {field.encode_name: field for field in struct.fields}
    for key, each in value.items():
        if key in fields:
            yield from _misfits(fields[key].type, each, _inside(place, key))
        elif struct.forbid_unknown_fields and key != struct.tag_field:
            yield f'"{_inside(place, key)}" is not a known key.'
    for key, field in fields.items():
        if field.required and key not in value:
            yield f'"{_inside(place, key)}" is missing.'
    try:
        msgspec.convert(value, struct.cls)
    except ValueError as error:
        # Every field fits, so a cause is from the struct's `__post_init__`, which speaks plainly.
        if error.__cause__:
            yield f"{_subject(place)} is not allowed. {error.__cause__}."


def _kind(shape: inspect.Type) -> type:
    if isinstance(shape, inspect.LiteralType):
        return type(shape.values[0])
    return _DECODED_AS[type(shape)]


def _wrong_kind(shape: inspect.Type, value: object, place: str) -> str:
    wanted = _KINDS[_kind(shape)]
    if value is None:
        return f"{_subject(place)} is empty, but it must be {wanted}."
    found = _KINDS.get(type(value), "a date or a time")  # Which only TOML has.
    return f"{_subject(place)} must be {wanted}, not {found}."


def _wrong_length(
    items: list[object], least: int | None, most: int | None, place: str
) -> Iterator[str]:
    if least is not None and len(items) < least:
        yield f"{_subject(place)} must have at least {least:,} entries, and has {len(items):,}."
    if most is not None and len(items) > most:
        yield f"{_subject(place)} can have at most {most:,} entries, and has {len(items):,}."


def _not_allowed(value: object, place: str) -> str:
    if isinstance(value, str):
        return f"'{_shown(value)}' is not allowed in \"{place}\"."
    return f'{_shown(str(value))} is not allowed in "{place}".'


def _subject(place: str) -> str:
    return f'"{place}"' if place else "This"


def _inside(place: str, key: str) -> str:
    return f"{place}.{_shown(key)}" if place else _shown(key)


def _shown(text: str) -> str:
    """Short, and safe to print and to send."""
    printable = "".join(c if c.isprintable() else "?" for c in text[:_QUOTED])
    return printable if len(text) <= _QUOTED else f"{printable}..."
