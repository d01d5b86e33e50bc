"""The rules of Rotten Apples, which is played with real cards or with cards that the table deals.

Both ways share the Picker and the score, in `scoring`. A round is in `real_cards` for the first
way, and in `dealt_cards` for the second. The named rules are here:

- Sir Isaac Newton, the choice of the first Picker: `birthdays.nearest`.
- William Tell, two answers for two blanks: `dealt_cards._hand_in`.
- Steve Jobs, the random answer: each way's `dealer_move` draws it, and `scoring.award` scores it.
- Johnny Appleseed, lobbying the Picker: `dealt_cards._plant_seed`.
- Garden of Eden, one swap a game: `scoring.use_eden`, and `dealt_cards._swap_in_eden`.
"""
