import pytest

from companion.card.boot import Places


@pytest.fixture
def places(tmp_path):
    places = Places.under(tmp_path)
    for folder in (places.boot, places.data, places.config.parent):
        folder.mkdir(parents=True)
    places.config.write_text("")
    return places
