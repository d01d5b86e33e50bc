"""The host's side of the dial: finding it, the link to it, and the menus that it shows."""
