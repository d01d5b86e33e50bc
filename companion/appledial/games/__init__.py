"""The rules of both games. A state and a move give a new state or a refusal, with no I/O.

A game's record is a header, which says how the game began, and then its moves. To play one:

    state = rulebook.start(header)
    state = rulebook.apply(state, move)  # Raises `Refused` if the rules forbid the move.

Applying a move draws nothing at random. Whatever is rolled, shuffled or dealt is first written into
the header or a move, so a record always replays to the same state.
"""
