"""Converting a draft, a working copy of the database, from an older format to this release's.

Formats 1 and 2 have no checksums, and keep all of a pack's cards as one JSON value. Format 1 also
has no bans, no guests' cards, and no note of which cards have been dealt.

The draft is always one that `salvage` has made, so every game in it is known to be intact. Games
keep their decks as they are, however large, so that their records do not change.
"""

from pathlib import Path

from msgspec.structs import replace

from appledial.decks.cards import Deck, identity
from appledial.decks.known_packs import FAMILY
from appledial.decks.typed import AnyCard, as_cards
from appledial.games.rotten import dealt_moves
from appledial.store import cards, choosing, deck_in_play, packs, records, schemas
from appledial.store.database_file import Damaged, DatabaseFile
from appledial.store.roster import ROSTER_SETTING, Author, Roster
from appledial.store.settings import Losses
from appledial_languages import ENGLISH

_GAMES_COUNTED_AS_SEEN = 20
"""How many of the latest games with dealt cards are read, to learn which cards format 1 dealt."""


def upgrade(path: Path, losses: Losses) -> Losses:
    """Convert the draft at `path`, unless it is of this release's format already.

    `losses` is what `salvage` lost. Return that, with any cards that turn out to be unreadable.
    """
    with DatabaseFile.open_draft(path) as draft:
        version = draft.version
        if version == schemas.VERSION:
            return losses
        _change_tables(draft, version)
        packs.store_standard_packs(draft)
        with draft.transaction():
            for (game,) in draft.run("SELECT id FROM games"):
                records.save_checksums(draft, game)
            _convert_resting_packs(draft)
            unreadable_packs = _convert_own_packs(draft)
            in_doubt = set(losses.tables_in_doubt)
            if version == 1:
                _note_recently_dealt_cards(draft)
            else:
                in_doubt.update(_convert_bans_and_guest_cards(draft))
                _add_authors_to_roster(draft)
            choosing.update_all(draft)
            draft.save_setting("deck_counts", deck_in_play.count_all(draft))
    # Overwriting `losses.packs` drops nothing: `salvage` leaves it empty for formats 1 and 2.
    return replace(losses, packs=unreadable_packs, tables_in_doubt=tuple(sorted(in_doubt)))


def _change_tables(draft: DatabaseFile, version: int) -> None:
    """Make this release's SQL tables, and copy the moves. The packs wait in `old_packs`."""
    new_tables = schemas.SINCE_FORMAT_3
    if version == 1:
        new_tables = schemas.SINCE_FORMAT_2 + schemas.SINCE_FORMAT_3
    draft.run_script(f"""
        ALTER TABLE packs RENAME TO old_packs;
        ALTER TABLE moves RENAME TO old_moves;
        {new_tables}
        INSERT INTO moves SELECT game, number, move FROM old_moves;
        DROP TABLE old_moves;
        PRAGMA user_version = {schemas.VERSION};
    """)


def _convert_resting_packs(draft: DatabaseFile) -> None:
    """Tick the built-in packs that were in play, which are those that were not "resting".

    The older formats had no Family pack, so that is left to the table's language.
    """
    draft.run("UPDATE packs SET ticked = 1 WHERE id >= 0 AND name != ?", FAMILY)
    no_packs: list[str] = []
    for name in draft.setting("resting_packs", no_packs):
        draft.run("UPDATE packs SET ticked = 0 WHERE name = ?", name)
    draft.run("DELETE FROM settings WHERE name = 'resting_packs'")


def _convert_own_packs(draft: DatabaseFile) -> tuple[str, ...]:
    """Give each card of the old packs a row. Return the names of the packs that cannot be read."""
    unreadable = []
    for old_id, name, source, chosen in draft.run("SELECT id, name, source, chosen FROM old_packs"):
        try:
            deck_json = draft.value("SELECT cards FROM old_packs WHERE id = ?", old_id)
            deck = draft.decode(deck_json, Deck)
        except Damaged:
            unreadable.append(name)
            continue
        new_id = choosing.FIRST_OWN_ID + old_id - 1  # The old ids start at 1.
        its_cards = as_cards(deck)
        code = packs.guess_language(its_cards, table_language=ENGLISH.code)
        sql = "INSERT INTO packs (id, name, source, ticked, language) VALUES (?, ?, ?, ?, ?)"
        draft.run(sql, new_id, name, source, chosen, code)
        cards.add(draft, new_id, its_cards)
    draft.run("DROP TABLE old_packs")
    return tuple(unreadable)


def _convert_bans_and_guest_cards(draft: DatabaseFile) -> set[str]:
    """Move format 2's bans and guests' cards into `cards`.

    Return the names of the old SQL tables that had a card that cannot be read.
    """
    damaged_tables = set()

    for (card_json,) in draft.run("SELECT card FROM bans ORDER BY rowid"):
        try:
            cards.add(draft, cards.BANNED, [draft.decode(card_json, AnyCard)])
        except Damaged:
            damaged_tables.add("bans")
    draft.run("DROP TABLE bans")

    for phone, card_json in draft.run("SELECT phone, card FROM guest_cards ORDER BY rowid"):
        try:
            cards.add(draft, cards.WAITING, [draft.decode(card_json, AnyCard)], author=phone)
        except Damaged:
            damaged_tables.add("guest_cards")
    draft.run("DROP TABLE guest_cards")

    return damaged_tables


def _add_authors_to_roster(draft: DatabaseFile) -> None:
    """List each guest who has waiting cards in `Roster.authors`.

    Format 2 kept a guest's card under their phone, so the phone serves as the author's token.
    """
    roster = draft.setting(ROSTER_SETTING, Roster())
    phones_with_cards = {guest_card.author for guest_card in cards.read_waiting(draft)}
    authors = {}
    for phone, name in roster.phones.items():
        if phone in phones_with_cards:
            authors[phone] = Author(name, phone)
    draft.save_setting(ROSTER_SETTING, replace(roster, authors=authors))


def _note_recently_dealt_cards(draft: DatabaseFile) -> None:
    sql = "SELECT id FROM games WHERE deck NOT NULL AND summary NOT NULL ORDER BY id DESC LIMIT ?"
    newest_first = draft.run(sql, _GAMES_COUNTED_AS_SEEN)
    for (game,) in reversed(newest_first):
        header, moves = records.load(draft, game)
        assert isinstance(header, dealt_moves.Header)
        dealt = {identity(text) for text in dealt_moves.dealt_texts(header.deck, moves)}
        deck_in_play.note_dealt(draft, game, dealt)
