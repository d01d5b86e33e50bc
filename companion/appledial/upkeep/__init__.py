"""Work on the data folder as a whole: restoring a backup, and making someone anonymous."""
