"""The limits on a card and on a deck file. A limit that only one format has is in its reader."""

MAX_CARD_LENGTH = 1_000
MAX_SOURCE_LENGTH = 10 * MAX_CARD_LENGTH  # one card as a file spells it, with tags and entities
MAX_PACK_NAME = 100
TOO_LONG = f"over {MAX_CARD_LENGTH:,} characters"

MAX_DECK_BYTES = 8 * 2**20
MAX_CARDS = 100_000
MAX_PACKS = 1_000
MAX_LINES = 1_100_000  # enough for a spreadsheet saved with every one of its empty rows
MAX_VALUES = 2_000_000  # CSV cells, JSON values, XML tags or XML attributes
MAX_MARKUP = 500_000  # HTML tags and entities in the cards
# A file's size does not bound its text: a workbook is zipped, and can reuse one text in every row.
MAX_CHARACTERS = MAX_DECK_BYTES
