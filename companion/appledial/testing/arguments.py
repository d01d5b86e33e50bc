"""Checks the arguments that a test gives. Each error names the cause, and what is allowed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from appledial.games import rulebook
from appledial.games.dearie.box import POINTS, Apple, Ring
from appledial.games.decoding import convert
from appledial.games.house import House
from appledial.games.names import typed_name
from appledial.games.rulebook import Rules

Item = TypeVar("Item")

_SIDES_OF_THE_DIE = (1, 2, 3, 4, 5, 6)


def find_rules(game: str, cards: str | None, dials: str | None) -> Rules:
    """The way to play that a record's header with these keys would name."""
    check_one_of(rulebook.GAMES, game, "a game")
    ways = [rules for rules in rulebook.ALL if rules.game == game]
    for keyword, value in (("cards", cards), ("dials", dials)):
        if value is None:
            continue
        by_value = {getattr(way, keyword): way for way in ways if getattr(way, keyword)}
        if not by_value:
            raise ValueError(f"{keyword} is not for {game}. Leave it out.")
        check_one_of(by_value, value, f"a value of {keyword}")
        ways = [by_value[value]]
    return ways[0]


def read_players(players: Iterable[str]) -> list[str]:
    names = as_list(players, "players", '["Ana", "Ben", "Cy"]')
    for name in names:
        if not isinstance(name, str):
            raise ValueError(f"{name!r} is not a name. Each of the players must be text.")
        if typed_name(name) != name:
            raise ValueError(f"The table would spell {name!r} as {typed_name(name)!r}. Use that.")
    return names


def read_names(chosen: Iterable[str], keyword: str, players: Sequence[str]) -> list[str]:
    """Some of the players, which the argument `keyword` names."""
    names = as_list(chosen, keyword, '["Ana"]')
    for name in names:
        check_one_of(players, name, f"a player that {keyword} can name")
    return names


def read_rolls(rolls: Iterable[int]) -> list[int]:
    values = as_list(rolls, "rolls", "[2, 6]")
    for value in values:
        check_one_of(_SIDES_OF_THE_DIE, value, "a roll of the die")
    return [int(value) for value in values]


def read_apples(rings: Iterable[Iterable[str]], rules: Rules) -> tuple[Apple, ...]:
    """Each apple starts on its first face."""
    if rules is not rulebook.DEARIE:
        raise ValueError(
            "This way to play has no apples that the table knows."
            " Give apples only for 'apple-dearie' without dials='table'."
        )
    apples = []
    for ring in as_list(rings, "apples", '[["green", "skull"]]'):
        apples.append(as_list(ring, "Each of the apples", '["green", "skull"]'))
        for face in apples[-1]:
            check_one_of(list(POINTS), face, "a face")
    checked = convert(dict[str, list[Ring]], {"apples": apples})
    return tuple(Apple(faces, start=0) for faces in checked["apples"])


def read_house(house: Mapping[str, object], rules: Rules) -> House:
    if not isinstance(house, Mapping):
        raise ValueError(f'house must be a dict, such as {{"points_to_win": 6}}, not {house!r}.')
    for name in house:
        check_one_of(House.__struct_fields__, name, "a house rule")
        if house[name] and name in rules.unused_house_rules:
            raise ValueError(f"The house rule {name} is for another way to play. Leave it out.")
    checked: House = convert(House, dict(house))
    return checked


def check_one_of(allowed: Collection[object], value: object, what: str) -> None:
    if value not in list(allowed):  # As a list, since the value may have no hash.
        raise ValueError(f"{value!r} is not {what}. Use one of {list(allowed)}.")


def as_list(items: Iterable[Item], what: str, example: str) -> list[Item]:
    """Refuses text, which would otherwise be taken for a list of its letters."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise ValueError(f"{what} must be a list, such as {example}, not {items!r}.")
    return list(items)
