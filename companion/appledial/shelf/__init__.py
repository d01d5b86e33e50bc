"""Changes to the shelf, which is all the cards that the table keeps from one game to the next."""
