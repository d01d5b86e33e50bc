"""The people at the table: their seats, their names, their phones, and where each one plays."""
