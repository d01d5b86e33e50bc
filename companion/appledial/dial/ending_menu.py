"""The dial's pages for a finished game: a short version of its story, and tonight's tally."""

from appledial.decks.sentence import plain
from appledial.dial.navigation import Entries, Navigation
from appledial.errors import Refused
from appledial.games.dearie.box import POINTS
from appledial.games.names import STEVE
from appledial.games.seats import MAX_SEATS
from appledial.steps.screens import Screen, choose, clipped
from appledial.wording.phrases import listed
from appledial.wording.story import Emblem, Story
from appledial_firmware.protocol import Apple, Icon, Option, Picture, Skull

_WINNING_LINES = 3
"""How many of the game's last winning sentences the dial shows."""


def entries(nav: Navigation) -> Entries:
    if nav.recap.story != Story():
        yield "The story", nav.link_to(_story)
    if nav.recap.tonight:
        yield "Tonight", nav.link_to(_tonight)


def _story(nav: Navigation) -> Screen:
    story = nav.recap.story
    cards = [Option(moment.short_text, picture=_picture(moment.emblem)) for moment in story.moments]
    quotes = list(story.lines[-_WINNING_LINES:])
    if story.steves_best:
        quotes.append(story.steves_best)
    for quote in quotes:
        cards.append(Option(quote.author or STEVE, clipped(plain(quote.sentence))))
    for award in story.awards:
        cards.append(Option(award.title, f"{listed(award.holders)}\n{award.why}"))
    if not cards:
        raise Refused("The game is on again.")
    pages = [(card, nav.close) for card in cards]
    return choose(pages, layout="cards", title="The story", hint="press: back")


def _picture(emblem: Emblem) -> Picture:
    if emblem == "skull":
        return Skull()
    for face, points in POINTS.items():
        if face == emblem:
            return Apple(points)
    return Icon("card")


def _tonight(nav: Navigation) -> Screen:
    tally = nav.recap.tonight
    if tally is None:
        raise Refused("The game is on again.")
    rows = [
        (Option(player.name, f"{player.wins} of {player.games}"), nav.close)
        for player in tally.players[:MAX_SEATS]
    ]
    return choose(rows, title="Wins tonight", hint="press: back")
