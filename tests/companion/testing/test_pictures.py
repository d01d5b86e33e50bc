import pytest
from PIL import Image

from appledial.testing import assert_picture


@pytest.fixture
def picture(monkeypatch):
    monkeypatch.delenv("APPLEDIAL_RECORD", raising=False)
    return Image.new("1", (128, 64))


def test_a_missing_reference_fails_until_it_is_recorded(picture, tmp_path, monkeypatch):
    reference = tmp_path / "screens/roll.png"
    with pytest.raises(AssertionError, match=r"no reference .*APPLEDIAL_RECORD=1"):
        assert_picture(picture, reference)
    assert [path.name for path in reference.parent.iterdir()] == ["roll.actual.png"]

    with monkeypatch.context() as recording:
        recording.setenv("APPLEDIAL_RECORD", "1")
        assert_picture(picture, reference)
    assert_picture(picture, str(reference))
    assert list(reference.parent.iterdir()) == [reference]


def test_one_wrong_pixel_fails_and_the_reference_is_kept(picture, tmp_path):
    reference = tmp_path / "roll.png"
    picture.save(reference)
    recorded = reference.read_bytes()
    picture.putpixel((127, 63), 255)
    with pytest.raises(AssertionError, match=r"from \(127, 63\) to \(127, 63\)"):
        assert_picture(picture, reference)
    assert reference.read_bytes() == recorded
    assert_picture(picture, tmp_path / "roll.actual.png")


def test_a_reference_of_another_size_or_that_is_no_picture_fails(picture, tmp_path):
    reference = tmp_path / "roll.png"
    picture.resize((128, 32)).save(reference)
    with pytest.raises(AssertionError, match=r"has the size \(128, 32\)"):
        assert_picture(picture, reference)
    reference.write_text("version https://git-lfs")
    with pytest.raises(AssertionError, match="cannot be read as a picture"):
        assert_picture(picture, reference)
