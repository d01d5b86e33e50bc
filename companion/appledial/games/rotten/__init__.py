"""Rotten Apples: one way to score, with real cards or with dealt ones."""
