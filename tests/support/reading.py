"""Views as their readers get them, but still as structs."""

from msgspec import Struct
from msgspec.structs import replace

from appledial_languages import Translatable, language


def as_read(value, code="en"):
    """A copy of a value, with each message in it put into words."""
    if isinstance(value, Translatable):
        return value.in_language(language(code))
    if isinstance(value, Struct):
        fields = {name: as_read(getattr(value, name), code) for name in value.__struct_fields__}
        return replace(value, **fields)
    if type(value) in (list, tuple):
        return type(value)(as_read(each, code) for each in value)
    if isinstance(value, dict):
        return {key: as_read(each, code) for key, each in value.items()}
    return value
