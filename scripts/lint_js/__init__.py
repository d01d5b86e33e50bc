"""Biome and `tsc --checkJs` on every script that exempt.txt does not list: `make lint`."""
