"""The dial's pages for a finished game: a short version of its story, and tonight's tally."""

from appledial.decks.translated import PlainSentence
from appledial.dial.navigation import Entries, Navigation
from appledial.dial.words import PRESS_FOR_BACK
from appledial.errors import Refused
from appledial.games.dearie.box import POINTS
from appledial.games.names import STEVE
from appledial.games.seats import MAX_SEATS
from appledial.steps.screens import Choice, Screen, choose
from appledial.wording.story import Emblem, Story
from appledial_firmware.protocol import Apple, Icon, Picture, Skull
from appledial_languages import in_a_row, msg, plural, verbatim
from appledial_languages.grammar import listed

_WINNING_LINES = 3
"""How many of the game's last winning sentences the dial shows."""


def entries(nav: Navigation) -> Entries:
    if nav.recap.story != Story():
        yield msg("The story"), nav.link_to(_story)
    if nav.recap.tonight:
        yield msg("Tonight"), nav.link_to(_tonight)


def _story(nav: Navigation) -> Screen:
    story = nav.recap.story
    cards = [Choice(moment.short_text, picture=_picture(moment.emblem)) for moment in story.moments]
    quotes = list(story.lines[-_WINNING_LINES:])
    if story.steves_best:
        quotes.append(story.steves_best)
    for quote in quotes:
        cards.append(Choice(verbatim(quote.author or STEVE), PlainSentence(quote.sentence)))
    for award in story.awards:
        detail = in_a_row(listed(award.holders), award.why, between="\n")
        cards.append(Choice(award.title, detail))
    if not cards:
        raise Refused(msg("The game is on again."))
    pages = [(card, nav.close) for card in cards]
    return choose(pages, layout="cards", title=msg("The story"), hint=PRESS_FOR_BACK)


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
        raise Refused(msg("The game is on again."))
    rows = []
    for player in tally.players[:MAX_SEATS]:
        # Translators: How many games someone has won, of how many played. About 9 characters.
        wins = plural("{wins} of {count}", "{wins} of {count}", player.games, wins=player.wins)
        rows.append((Choice(verbatim(player.name), wins), nav.close))
    return choose(rows, title=msg("Wins tonight"), hint=PRESS_FOR_BACK)
