import pytest


@pytest.fixture(params=["starter", "game"])
def content(request):
    """None for the starter pack."""
    return request.getfixturevalue("game") if request.param == "game" else None
