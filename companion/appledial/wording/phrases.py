"""Small pieces of English grammar."""

from collections.abc import Sequence


def listed(names: Sequence[str]) -> str:
    """Join names as a sentence does: "Ana", "Ana and Ben", or "Ana, Ben and Cy"."""
    if len(names) <= 1:
        return "".join(names)
    all_but_last = ", ".join(names[:-1])
    return f"{all_but_last} and {names[-1]}"


def counted(number: int, thing: str) -> str:
    """A number with its noun: "1 round", or "2 rounds"."""
    if number == 1:
        return f"{number} {thing}"
    return f"{number} {thing}s"
