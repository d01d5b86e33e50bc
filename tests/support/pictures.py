"""Reference pictures, compared by their decoded pixels.

`APPLEDIAL_RECORD=1 pytest` writes the references anew. Look at them before committing.
"""

import os
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from appledial_firmware.gallery import sheet
from tests.support.paths import DATA

SCREENS = DATA / "screens"


def assert_matches(picture, name, folder=SCREENS):
    """Hold a 1-bit picture to `folder/name.png`."""
    path = folder / f"{name}.png"
    reference = _load(path)
    if reference and (reference.size, reference.tobytes()) == (picture.size, picture.tobytes()):
        return
    if os.environ.get("APPLEDIAL_RECORD"):
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path, optimize=True)
        return
    both = {"reference": reference, "drawn": picture} if reference else {"drawn": picture}
    comparison = Path(tempfile.mkdtemp(prefix="appledial-")) / path.name
    sheet(both, scale=4).save(comparison)
    pytest.fail(
        f"{path} {'differs' if reference else 'is missing'}: see {comparison}. "
        "If the new picture is right, run again with APPLEDIAL_RECORD=1."
    )


def _load(path):
    if not path.exists():
        return None
    with Image.open(path) as image:
        return image.convert("1")
