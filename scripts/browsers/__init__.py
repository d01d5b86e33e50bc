"""A whole game of each kind in Firefox and in WebKit: `make browsers`."""
