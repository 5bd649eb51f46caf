"""What a player is called on screen."""

from overlay.live.books import Books
from overlay.words.words import Words


def on_air_name(say: Words, books: Books, name: str, guest: str = "") -> str:
    """Whoever fills a guest slot goes by their own name, and English uses the Latin one."""
    return guest or (say.language == "en" and books.profile(name).latin) or name
