"""A header for each set of rules. Unless told otherwise, the first player begins."""

from appledial.games import seats
from appledial.games.dearie import real_dials
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import Apple
from appledial.games.rotten import dealt_cards, dealt_moves, real_cards, scoring

THREE = ("Ana", "Ben", "Cy")


def dearie_header(apples, **fields):
    return dearie.Header(game=dearie.GAME, apples=apples, **_opening(**fields))


def real_dials_header(**fields):
    return real_dials.Header(game=dearie.GAME, dials=real_dials.DIALS, **_opening(**fields))


def real_cards_header(**fields):
    return scoring.Header(game=scoring.GAME, cards=real_cards.CARDS, **_opening(**fields))


def dealt_header(deck, rulings=3, **fields):
    opening = _opening(rulings=rulings, **fields)
    return dealt_moves.Header(game=scoring.GAME, cards=dealt_cards.CARDS, deck=deck, **opening)


def _opening(players=THREE, **fields):
    return {"format": seats.FORMAT, "players": players, "first": players[0], **fields}


def showing(*faces):
    """Apples that each show one face whichever way they turn."""
    return tuple(Apple((face, face), 0) for face in faces)
