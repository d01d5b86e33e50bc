"""Comparing a screen with a reference picture, by their decoded pixels."""

import os
from pathlib import Path

from PIL import Image, ImageChops


def assert_picture(picture: Image.Image, reference: str | os.PathLike[str]) -> None:
    """Raise `AssertionError` unless `picture` has the pixels of the PNG file `reference`.

    A failure leaves the picture beside the reference, as NAME.actual.png. If the environment has
    APPLEDIAL_RECORD=1, the picture becomes the reference instead.
    """
    __tracebackhide__ = True  # So that pytest reports the caller's line.
    path = Path(reference)
    actual_path = path.with_suffix(".actual.png")
    actual_path.unlink(missing_ok=True)
    difference = _difference(picture, path)
    if not difference:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    if os.environ.get("APPLEDIAL_RECORD") == "1":
        picture.save(path, "PNG", optimize=True)
        return
    picture.save(actual_path, optimize=True)
    raise AssertionError(
        f"{difference} Look at {actual_path}. If it is right, run again with APPLEDIAL_RECORD=1."
    )


def _difference(picture: Image.Image, path: Path) -> str:
    """Says how the file differs from the picture. Empty if it does not."""
    try:
        with Image.open(path) as image:
            reference = image.convert("L")
    except FileNotFoundError:
        return f"There is no reference picture at {path}."
    except OSError:
        return f"{path} cannot be read as a picture."
    if reference.size != picture.size:
        return f"{path} has the size {reference.size}, not {picture.size}."
    box = ImageChops.difference(reference, picture.convert("L")).getbbox()
    if box is None:
        return ""
    left, top, right, bottom = box
    return f"The picture differs from {path}, from ({left}, {top}) to ({right - 1}, {bottom - 1})."
