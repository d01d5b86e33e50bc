"""A `Message` says what is to be said. Its words are chosen last, in each reader's language.

A message is not a string, so that mypy finds any code that reads one, glues one to another, or
passes plain English in its place. `str(message)` is its English, for the command line and logs.

The English that is given to `msg`, `msg_in` and `plural` must be a literal, for Babel to find it.
"""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from appledial_languages.catalogues import ENGLISH, Language

Worded = TypeVar("Worded", covariant=True)


class Translatable(ABC, Generic[Worded]):
    """A value whose words depend on its reader. `Language.encode` finds it anywhere in a view.

    A subclass must be no dataclass or struct, since msgspec would then encode its fields instead.
    """

    @abstractmethod
    def in_language(self, language: Language) -> Worded: ...

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"<{self.in_language(ENGLISH)!r}>"


class Message(Translatable[str]):
    def __str__(self) -> str:
        return self.in_language(ENGLISH)

    def __format__(self, spec: str) -> str:
        raise TypeError(f"{self!r} would stay in English here. Pass it to msg(), or use str().")


Value = Message | str | int
"""What stands for a `{name}` in a message. A string is shown as it is, in every language."""
_Values = tuple[tuple[str, Value], ...]


def _fill(template: str, values: _Values, language: Language) -> str:
    texts = {}
    for name, value in values:
        texts[name] = value.in_language(language) if isinstance(value, Message) else value
    return template.format_map(texts)


class _Sentence(Message):
    def __init__(self, context: str, english: str, values: _Values) -> None:
        self.context = context
        self.english = english
        self.values = values

    def in_language(self, language: Language) -> str:
        if self.context:
            template = language.messages.pgettext(self.context, self.english)
        else:
            template = language.messages.gettext(self.english)
        return _fill(template, self.values, language)


class _Plural(Message):
    def __init__(self, one: str, many: str, count: int, values: _Values) -> None:
        self.one = one
        self.many = many
        self.count = count
        self.values = values

    def in_language(self, language: Language) -> str:
        template = language.messages.ngettext(self.one, self.many, self.count)
        return _fill(template, self.values, language)


class _Verbatim(Message):
    def __init__(self, text: str) -> None:
        self.text = text

    def __bool__(self) -> bool:
        return bool(self.text)

    def in_language(self, language: Language) -> str:
        return self.text


class _Row(Message):
    def __init__(self, messages: tuple[Message, ...], between: str) -> None:
        self.messages = messages
        self.between = between

    def in_language(self, language: Language) -> str:
        return self.between.join([message.in_language(language) for message in self.messages])


NOTHING: Message = _Verbatim("")
"""The empty message, and the only false one."""


def msg(english: str, /, **values: Value) -> Message:
    """A whole sentence or label: `msg("{name} wins!", name=name)`."""
    return _Sentence("", english, tuple(values.items()))


def msg_in(context: str, english: str, /, **values: Value) -> Message:
    """As `msg`, for English that has another sense elsewhere: `msg_in("the die", "Roll")`."""
    return _Sentence(context, english, tuple(values.items()))


def plural(one: str, many: str, count: int, /, **values: Value) -> Message:
    """A message that depends on a number, which is its `{count}` unless a value has that name."""
    return _Plural(one, many, count, tuple({"count": count, **values}.items()))


def verbatim(text: str) -> Message:
    """Text that is the same in every language: a name, say, or what only the command line shows."""
    return _Verbatim(text)


def in_a_row(*messages: Message, between: str = " ") -> Message:
    """Whole messages, one after another. Empty ones are left out."""
    kept = tuple(filter(None, messages))
    if not kept:
        return NOTHING
    if len(kept) == 1:
        return kept[0]
    return _Row(kept, between)
