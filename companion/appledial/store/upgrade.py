"""Bringing a draft of an older format up to this release's.

It is given only a file that `salvage` has made, so every game in it is known to be whole. Games
keep their decks as they are, however large, so that their records do not change.
"""

from pathlib import Path

from msgspec.structs import replace

from appledial.decks.cards import Deck, identity
from appledial.decks.typed import AnyCard, as_cards
from appledial.games.rotten import dealt_moves
from appledial.store import cards, deck_in_play, formats, packs, records
from appledial.store.database_file import Damaged, DatabaseFile
from appledial.store.roster import Author, Roster
from appledial.store.settings import Losses

_RECALLED = 20
"""Format 1 kept no note of what had been dealt, so this many of its latest games are read."""


def upgrade(path: Path, losses: Losses) -> Losses:
    """Returns the losses so far, with any cards that turned out to be unreadable."""
    with DatabaseFile.draft(path) as draft:
        version = draft.version
        if version == formats.VERSION:
            return losses
        _change_tables(draft, version)
        packs.stock(draft)
        with draft.transaction():
            for (game,) in draft.run("SELECT id FROM games"):
                records.save_checksums(draft, game)
            unreadable = _packs_to_rows(draft)
            perhaps = set(losses.perhaps)
            if version == 1:
                _recall_dealt_cards(draft)
            else:
                perhaps |= _single_cards_to_rows(draft)
                _name_the_authors(draft)
            draft.save_setting("deck_counts", deck_in_play.count_all(draft))
    return replace(losses, packs=unreadable, perhaps=tuple(sorted(perhaps)))


def _change_tables(draft: DatabaseFile, version: int) -> None:
    draft.run_script(f"""
        ALTER TABLE packs RENAME TO old_packs;
        ALTER TABLE moves RENAME TO old_moves;
        {formats.SINCE_FORMAT_2 if version == 1 else ""}
        {formats.SINCE_FORMAT_3}
        INSERT INTO moves SELECT game, number, move FROM old_moves;
        DROP TABLE old_moves;
        PRAGMA user_version = {formats.VERSION};
    """)


def _packs_to_rows(draft: DatabaseFile) -> tuple[str, ...]:
    """Returns the names of those whose cards cannot be read."""
    for name in draft.setting("resting_packs", list[str]()):
        draft.run("UPDATE packs SET chosen = 0 WHERE name = ?", name)
    draft.run("DELETE FROM settings WHERE name = 'resting_packs'")
    unreadable = []
    for old, name, source, chosen in draft.run("SELECT id, name, source, chosen FROM old_packs"):
        try:
            deck = draft.decode(draft.value("SELECT cards FROM old_packs WHERE id = ?", old), Deck)
        except Damaged:
            unreadable.append(name)
            continue
        pack = packs.FIRST_OWN - 1 + old
        sql = "INSERT INTO packs (id, name, source, chosen) VALUES (?, ?, ?, ?)"
        draft.run(sql, pack, name, source, chosen)
        cards.add(draft, pack, as_cards(deck))
    draft.run("DROP TABLE old_packs")
    return tuple(unreadable)


def _single_cards_to_rows(draft: DatabaseFile) -> set[str]:
    """Format 2's bans and guests' cards. Returns the tables that had an unreadable one."""
    damaged = set()
    for table, phones, pack in (
        ("bans", "''", cards.BANNED),
        ("guest_cards", "phone", cards.WAITING),
    ):
        for phone, stored in draft.run(f"SELECT {phones}, card FROM {table} ORDER BY rowid"):
            try:
                cards.add(draft, pack, [draft.decode(stored, AnyCard)], phone)
            except Damaged:
                damaged.add(table)
        draft.run(f"DROP TABLE {table}")
    return damaged


def _name_the_authors(draft: DatabaseFile) -> None:
    """Format 2 kept a guest's card under their phone, which serves as the author's token."""
    roster = draft.setting("company", Roster())
    tokens = {added.author for added in cards.waiting(draft)}
    authors = {
        phone: Author(name, phone) for phone, name in roster.phones.items() if phone in tokens
    }
    draft.save_setting("company", replace(roster, authors=authors))


def _recall_dealt_cards(draft: DatabaseFile) -> None:
    sql = "SELECT id FROM games WHERE deck NOT NULL AND summary NOT NULL ORDER BY id DESC LIMIT ?"
    for (game,) in reversed(draft.run(sql, _RECALLED)):
        header, moves = records.load(draft, game)
        assert isinstance(header, dealt_moves.Header)
        dealt = set(map(identity, dealt_moves.dealt_texts(header.deck, moves)))
        deck_in_play.note_dealt(draft, game, dealt)
