import pytest
from hypothesis import settings

from tests.service import Service

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def service(tmp_path):
    """`tenbo serve` on an empty data folder."""
    with Service(tmp_path / "data") as running:
        yield running


@pytest.fixture
def demo(tmp_path):
    with Service(tmp_path / "demo", "demo") as running:
        yield running
