"""The shelf: the host's packs and cards, and the cards that guests add."""

from typing import Literal

from appledial.decks.typed import AnyCard
from appledial.shelf import audience, browsing, editing, guest_cards
from appledial.shelf.packs import edit_shelf, name_pack
from appledial.web.actions.base import Host, HostAction, Number, Phone, PhoneAction, Text
from appledial_languages import Message, language


class ChoosePack(HostAction):
    """Ticks or unticks a pack."""

    pack: Number
    chosen: bool

    def for_host(self, host: Host) -> None:
        with edit_shelf(host.table) as packs:
            packs.choose(self.pack, self.chosen)


class MarkForChildren(HostAction):
    """Says whether one of the table's own packs is suitable for children."""

    pack: Number
    on: bool

    def for_host(self, host: Host) -> None:
        with edit_shelf(host.table) as packs:
            packs.mark_for_children(self.pack, self.on)


class MarkLanguage(HostAction):
    """Says which language one of the table's own packs is in. Empty stands for any other."""

    pack: Number
    language: Text

    def for_host(self, host: Host) -> None:
        if self.language:
            audience.check_language(self.language)
        with edit_shelf(host.table) as packs:
            packs.mark_language(self.pack, self.language)


class RemovePack(HostAction):
    pack: Number

    def for_host(self, host: Host) -> None:
        with edit_shelf(host.table) as packs:
            packs.remove(self.pack)


class NamePack(HostAction):
    """Renames a pack or, with no `pack`, makes an empty one. The result is the pack's number."""

    name: Text
    pack: Number | None = None

    def for_host(self, host: Host) -> int:
        return name_pack(host.table, self.name, self.pack)


class FindCards(HostAction):
    """Searches one pack, the banned cards, or all the packs."""

    among: Number | Literal["banned", "all"]
    words: Text = ""
    page: Number = 0
    """The matches come a page at a time. The first page is 0."""
    language: Text = "en"
    """The code of the language in which the page shows the cards."""

    def for_host(self, host: Host) -> browsing.Found:
        shown_in = language(self.language)
        return browsing.find(host.table.packs, self.among, self.words, self.page, shown_in)


class PlayedCards(HostAction):
    """Lists the cards that were read out in a finished game."""

    game: Number

    def for_host(self, host: Host) -> list[browsing.ShelfCard]:
        return browsing.played_cards(host.table, self.game)


class TryCard(HostAction, PhoneAction):
    """The result is a sentence with this card in it. Refuses text that cannot be a card."""

    card: AnyCard

    def for_host(self, host: Host) -> browsing.SampleSentence:
        return browsing.sample_sentence(self.card)

    def for_phone(self, phone: Phone) -> browsing.SampleSentence:
        return browsing.sample_sentence(self.card)


class SaveCard(HostAction):
    """Adds a card to a pack. If it is an edit, `was` is the card that it replaces.

    The result is a warning if the card will not be dealt, and is otherwise empty.
    """

    pack: Number
    card: AnyCard
    was: AnyCard | None = None

    def for_host(self, host: Host) -> Message:
        return editing.save(host.table, self.pack, self.card, self.was)


class DeleteCard(HostAction):
    pack: Number
    card: AnyCard

    def for_host(self, host: Host) -> None:
        editing.delete(host.table, self.pack, self.card)


class PutBackCard(HostAction):
    """Undoes `delete-card`."""

    pack: Number
    card: AnyCard

    def for_host(self, host: Host) -> None:
        editing.put_back(host.table, self.pack, self.card)


class Ban(HostAction):
    """Bans a card or lifts its ban. In a dealt game, the result says when that takes effect."""

    card: AnyCard
    on: bool

    def for_host(self, host: Host) -> Message:
        return editing.ban(host.table, self.card, self.on)


class KeepCard(HostAction):
    """Keeps an answer that was written on a blank Green Apple. The result is as in `SaveCard`."""

    card: AnyCard

    def for_host(self, host: Host) -> Message:
        return editing.keep(host.table, self.card)


class AddCard(PhoneAction):
    """Adds a guest's card for the next game."""

    card: AnyCard

    def for_phone(self, phone: Phone) -> None:
        guest_cards.add(phone.table, phone.id, self.card)


class TakeBack(PhoneAction):
    """Undoes `add-card`."""

    card: AnyCard

    def for_phone(self, phone: Phone) -> None:
        guest_cards.take_back(phone.table, phone.id, self.card)


class LetGuestsAdd(HostAction):
    on: bool

    def for_host(self, host: Host) -> None:
        host.table.settings.prefer(guests_add=self.on)


class LeaveGuestsCardsOut(HostAction):
    """Keeps the guests' waiting cards out of the next game with dealt cards."""

    on: bool

    def for_host(self, host: Host) -> None:
        guest_cards.leave_out(host.table, self.on)


class DropGuestsCards(HostAction):
    """Throws away the guests' waiting cards, unseen."""

    def for_host(self, host: Host) -> None:
        guest_cards.drop_all(host.table)
