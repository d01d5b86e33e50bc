"""Draws a `View` as an image: text, pixel art and layouts."""
