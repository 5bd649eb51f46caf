import pytest

from tests.browser.pages import Pages
from tests.programs import chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def pages(browser):
    """No page may fail in its script, miss a file, or load anything from outside the service."""
    opened = Pages(browser)
    yield opened
    for context in opened.contexts:
        context.close()
    assert opened.problems == []
