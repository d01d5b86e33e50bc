"""The short version of a finished game's story, and tonight's tally. The knob browses both."""

from appledial.decks.sentence import plain
from appledial.dial.navigation import Entries, Navigation
from appledial.errors import Refused
from appledial.games.dearie.box import POINTS
from appledial.games.names import STEVE
from appledial.games.seats import MAX_SEATS
from appledial.steps.prompts import Screen, choose, clipped
from appledial.wording.phrases import listed
from appledial.wording.story import Emblem, Story
from appledial_firmware.protocol import Apple, Icon, Option, Picture, Skull

_LATEST_LINES = 3


def entries(nav: Navigation) -> Entries:
    return [
        ("The story", nav.go(_story) if nav.recap.story != Story() else None),
        ("Tonight", nav.go(_tonight) if nav.recap.tonight else None),
    ]


def _story(nav: Navigation) -> Screen:
    told = nav.recap.story
    quotes = filter(None, (*told.lines[-_LATEST_LINES:], told.steves_best))
    cards = [
        *(Option(moment.brief, picture=_picture(moment.emblem)) for moment in told.moments),
        *(Option(quote.author or STEVE, clipped(plain(quote.sentence))) for quote in quotes),
        *(Option(award.title, f"{listed(award.holders)}\n{award.why}") for award in told.awards),
    ]
    if not cards:
        raise Refused("The game is on again.")
    pages = [(card, nav.close) for card in cards]
    return choose(pages, layout="cards", title="The story", hint="press: back")


def _picture(emblem: Emblem) -> Picture:
    points = next((points for face, points in POINTS.items() if face == emblem), None)
    return Icon("card") if points is None else Apple(points) if points else Skull()


def _tonight(nav: Navigation) -> Screen:
    if (tally := nav.recap.tonight) is None:
        raise Refused("The game is on again.")
    rows = (Option(each.name, f"{each.wins} of {each.games}") for each in tally.players[:MAX_SEATS])
    return choose([(row, nav.close) for row in rows], title="Wins tonight", hint="press: back")
