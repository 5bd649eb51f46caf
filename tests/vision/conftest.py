import pytest

from tests.hands import need_opencv


@pytest.fixture(autouse=True)
def _opencv():
    need_opencv()
