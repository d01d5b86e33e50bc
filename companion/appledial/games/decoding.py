"""Decoding what people write or type, and saying in plain words why it does not fit its shape.

A shape is a type that msgspec can decode, and msgspec alone decides what fits one. But its errors
are written for programmers. So once it has refused a value, this module compares the value with the
shape, to find the place and the cause. A place is a path of keys, such as `apples[0].faces`.

Problems that a box file or a page's form can have are translated. The others are only in records.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from appledial.errors import Refused
from appledial_languages import Message, grammar, in_a_row, msg, plural, verbatim

_MAX_QUOTED = 40
"""The most characters of a key or a value that a message repeats."""
_MAX_PARTS = 1_000_000
"""The most lists, objects and items in JSON that is searched for the place of a problem.

The search builds them all in memory, at up to 100 bytes each.
"""
_KIND_FOUND: dict[type, Message] = {
    type(None): msg("This value is empty."),
    bool: msg("This value is true or false."),
    int: msg("This value is a whole number."),
    float: msg("This value is a decimal number."),
    str: msg("This value is text."),
    list: msg("This value is a list."),
    dict: msg("This value is keys and values."),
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
_TOO_DEEP = verbatim("This is nested too deeply.")
_UNEXPLAINED = msg("This holds a character or a number that cannot be read.")

_decoder = cache(msgspec.json.Decoder)
_type_info = cache(inspect.type_info)


def decode(shape: Any, text: str | bytes) -> Any:
    """Decode one line of JSON as a value of this shape, or refuse it."""
    try:
        return _decoder(shape).decode(text)
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    except ValueError:
        raise Refused(_first_problem(shape, _parse(text))) from None


def convert(shape: Any, value: object) -> Any:
    """Convert plain lists and dicts, such as TOML gives, to this shape, or refuse them."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError:
        raise Refused(_first_problem(shape, value)) from None


def _parse(text: str | bytes) -> object:
    """Parse JSON that msgspec has refused, or say why it cannot be parsed.

    This uses `json`, whose errors have a position. Unlike msgspec, `json` accepts a lone UTF-16
    surrogate, as in a cut-off emoji, so `_problems` can say where the surrogate is.
    """
    try:
        source = text if isinstance(text, str) else text.decode()
        parts = source.count(",") + source.count("[") + source.count("{")
        if parts > _MAX_PARTS:
            raise Refused(
                verbatim("This is not laid out as it must be, and is too large to say where.")
            )
        return json.loads(source, object_pairs_hook=_dict_of_unique_keys)
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        line = error.doc.strip()
        if line.startswith("{") and line.count("{") > line.count("}"):
            raise Refused(
                verbatim("The line is cut short. It must be one whole JSON object.")
            ) from None
        raise Refused(
            verbatim(f"This is not valid JSON, from character {error.pos + 1}.")
        ) from None
    except ValueError:  # Bytes that are not UTF-8, or a number with thousands of digits.
        raise Refused(_UNEXPLAINED) from None


def _dict_of_unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Refused(verbatim(f'"{_printable(key)}" is given twice.'))
        found[key] = value
    return found


def _first_problem(shape: Any, value: object) -> Message:
    return next(_problems(_type_info(shape), value, ""), _UNEXPLAINED)


def _problems(shape: inspect.Type, value: Any, place: str) -> Iterator[Message]:
    """Yield a sentence for each way in which a value does not fit its shape.

    Take only the first, since each check assumes that those before it found nothing.
    """
    choices: Sequence[inspect.Type] = [shape]
    if isinstance(shape, inspect.UnionType):
        choices = shape.types
    same_kind = [choice for choice in choices if _kind(choice) is type(value)]
    if not same_kind:
        yield _wrong_kind(choices[0], value, place)
        return
    match same_kind[0]:
        case inspect.StructType():
            structs = [choice for choice in same_kind if isinstance(choice, inspect.StructType)]
            yield from _problems_in_union(structs, value, place)
        case inspect.LiteralType(values=allowed) if value not in allowed:
            options = ", ".join(map(str, allowed))
            yield verbatim(f"{_not_allowed(value, place)} Use one of these: {options}.")
        case inspect.IntType(ge=least, le=most):
            if least is not None and value < least:
                yield msg(
                    '"{place}" must be at least {least}.', place=place, least=grammar.number(least)
                )
            if most is not None and value > most:
                yield msg(
                    '"{place}" can be at most {most}.', place=place, most=grammar.number(most)
                )
        case inspect.StrType(max_length=most):
            if any("\ud800" <= character <= "\udfff" for character in value):
                yield msg('"{place}" holds half of a character, perhaps of an emoji.', place=place)
            if most is not None and len(value) > most:
                yield plural(
                    '"{place}" is too long. It can have at most {count} character.',
                    '"{place}" is too long. It can have at most {count} characters.',
                    most,
                    count=grammar.number(most),
                    place=place,
                )
        case inspect.TupleType(item_types=item_shapes):
            yield from _wrong_length(value, len(item_shapes), len(item_shapes), place)
            for index, item_shape in enumerate(item_shapes):
                yield from _problems(item_shape, value[index], f"{place}[{index}]")
        case inspect.CollectionType(item_type=item_shape, min_length=least, max_length=most):
            yield from _wrong_length(value, least, most, place)
            for index, item in enumerate(value):
                yield from _problems(item_shape, item, f"{place}[{index}]")
        case inspect.DictType(value_type=item_shape):
            for key, item in value.items():
                yield from _problems(item_shape, item, _place_of_key(place, key))


def _problems_in_union(
    structs: Sequence[inspect.StructType], value: dict[str, Any], place: str
) -> Iterator[Message]:
    """The problems of a value that must be one of these structs. Its tag says which one."""
    tag_key = structs[0].tag_field
    if tag_key is None or (tag_key not in value and len(structs) == 1):
        yield from _problems_in_struct(structs[0], value, place)
        return
    tag_place = _place_of_key(place, tag_key)
    if tag_key not in value:
        yield _missing(tag_place)
        return
    tag = value[tag_key]
    for struct in structs:
        if struct.tag == tag:
            yield from _problems_in_struct(struct, value, place)
            return
    # No struct has this tag. Either the tag is not valid text, or it is unknown.
    yield from _problems(inspect.StrType(), tag, tag_place)
    yield verbatim(_not_allowed(tag, tag_place))


def _problems_in_struct(
    struct: inspect.StructType, value: dict[str, Any], place: str
) -> Iterator[Message]:
    fields = {field.encode_name: field for field in struct.fields}
    for key, item in value.items():
        if key in fields:
            yield from _problems(fields[key].type, item, _place_of_key(place, key))
        elif struct.forbid_unknown_fields and key != struct.tag_field:
            yield msg('"{place}" is not a known key.', place=_place_of_key(place, key))
    for key, field in fields.items():
        if field.required and key not in value:
            yield _missing(_place_of_key(place, key))
    try:
        msgspec.convert(value, struct.cls)
    except ValueError as error:
        # Every field fits, so only the struct's `__post_init__` can object. msgspec gives that
        # error as the `__cause__`, and its words are meant for users.
        if error.__cause__:
            yield verbatim(f'"{place}" is not allowed. {error.__cause__}.')


def _kind(shape: inspect.Type) -> type:
    """The Python type that parsed JSON must have to fit this shape."""
    if isinstance(shape, inspect.LiteralType):
        return type(shape.values[0])
    return _DECODED_AS[type(shape)]


def _wrong_kind(shape: inspect.Type, value: object, place: str) -> Message:
    # Only TOML has other kinds.
    found = _KIND_FOUND.get(type(value), msg("This value is a date or a time."))
    return in_a_row(_kind_wanted(_kind(shape), place), found)


def _kind_wanted(kind: type, place: str) -> Message:
    if not place:  # The whole value, which is keys and values in every shape that we decode.
        return msg("This must be keys and values.")
    sentences = {
        # Translators: {place} is a key in a file, and "true" and "false" stay in English.
        bool: msg('"{place}" must be true or false.', place=place),
        int: msg('"{place}" must be a whole number.', place=place),
        str: msg('"{place}" must be text.', place=place),
        list: msg('"{place}" must be a list.', place=place),
        dict: msg('"{place}" must be keys and values.', place=place),
    }
    return sentences[kind]


def _wrong_length(
    items: list[object], least: int | None, most: int | None, place: str
) -> Iterator[Message]:
    found = len(items)
    if least is not None and found < least:
        yield verbatim(f'"{place}" must have at least {least:,} entries, and has {found:,}.')
    if most is not None and found > most:
        yield verbatim(f'"{place}" can have at most {most:,} entries, and has {found:,}.')


def _not_allowed(value: object, place: str) -> str:
    if isinstance(value, str):
        return f"'{_printable(value)}' is not allowed in \"{place}\"."
    return f'{_printable(str(value))} is not allowed in "{place}".'


def _missing(place: str) -> Message:
    return msg('"{place}" is missing.', place=place)


def _place_of_key(place: str, key: str) -> str:
    """The place of `key` within the value at `place`."""
    if not place:
        return _printable(key)
    return f"{place}.{_printable(key)}"


def _printable(text: str) -> str:
    """A user's text, cut short and with "?" for each character that is unsafe to print or send."""
    printable = "".join(c if c.isprintable() else "?" for c in text[:_MAX_QUOTED])
    if len(text) > _MAX_QUOTED:
        return f"{printable}..."
    return printable
