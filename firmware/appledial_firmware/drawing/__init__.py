"""A screen's value to an image: type, art and layouts."""
