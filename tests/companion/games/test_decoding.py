"""Whatever msgspec refuses is explained in our words, at the place where it is wrong."""

import json
from typing import get_args

import msgspec
import pytest
from msgspec import inspect

from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.decoding import decode
from appledial.games.rotten import dealt_moves
from appledial.web import actions
from appledial.web.emulator import DialAction
from tests.support.clients import host_client

SHAPES = [
    *(rules.header for rules in rulebook.ALL),
    *(rules.move for rules in rulebook.ALL),
    *(actions.FROM_HOST, actions.FROM_PHONE, DialAction),
]
WRONG = [None, True, -99, 2**60, 1.5, "?", "x" * 999, "a\ud83d", [], [0] * 30, {}, {"?": 1}]


def example(shape):
    """A value that fits, with every key filled in."""
    match shape:
        case inspect.StructType():
            tag = {shape.tag_field: shape.tag} if shape.tag_field else {}
            return tag | {field.encode_name: example(field.type) for field in shape.fields}
        case inspect.UnionType():
            return example(shape.types[0])
        case inspect.LiteralType():
            return shape.values[0]
        case inspect.TupleType():
            return [example(item) for item in shape.item_types]
        case inspect.CollectionType():
            return [example(shape.item_type)] * (shape.min_length or 1)
        case inspect.DictType():
            return {"Ana": example(shape.value_type)}
    return {inspect.IntType: 1, inspect.StrType: "a", inspect.BoolType: True}[type(shape)]


def spoiled(value, place=""):
    """Each copy of the value with one part wrong or left out, and that part's place."""
    if isinstance(value, dict):
        for key, part in value.items():
            inside = f"{place}.{key}" if place else key
            yield inside, {other: value[other] for other in value if other != key}
            for where, wrong in spoiled(part, inside):
                yield where, value | {key: wrong}
    if isinstance(value, list):
        for where, wrong in spoiled(value[0], f"{place}[0]"):
            yield where, [wrong, *value[1:]]
    if place:
        for wrong in WRONG:
            yield place, wrong


@pytest.mark.parametrize("shape", SHAPES, ids=range(len(SHAPES)))
def test_every_misfit_in_every_record_and_message_is_told_with_its_place(shape):
    strict, refusals = msgspec.json.Decoder(shape), 0
    for struct in get_args(shape) or [shape]:
        for place, value in spoiled(example(inspect.type_info(struct))):
            text = json.dumps(value)
            try:
                strict.decode(text)
            except ValueError:
                with pytest.raises(Refused) as refusal:
                    decode(shape, text)
                why = str(refusal.value)
                # A Brown Card judges its own blanks, so there the place is the card.
                assert f'"{place.removesuffix(".blanks")}' in why, text
                assert why.endswith(".") and "`" not in why and len(why.encode()) < 200
                refusals += 1
    assert refusals > 50


def test_a_structs_own_check_is_passed_on():
    header = example(inspect.type_info(dealt_moves.Header))
    header["deck"]["prompts"][0]["blanks"] = 3
    with pytest.raises(Refused, match=r'"deck.prompts\[0\]" .* has one or two blanks\.'):
        decode(dealt_moves.Header, json.dumps(header))


def test_a_page_gets_its_reply_in_plain_words(serve):
    with host_client(serve("--no-dial")) as host:
        replies = [
            host.ask("set-house", house={"poison_limit": None}),
            host.ask("add-player", name="x" * 201),
            host.ask("add-player", name="Zoë \ud83c"),
        ]
    assert [(reply["reply"], reply["error"]) for reply in replies] == [
        (1, '"house.poison_limit" must be a whole number. This value is empty.'),
        (1, '"name" is too long. It can have at most 200 characters.'),
        (1, '"name" holds half of a character, perhaps of an emoji.'),
    ]
