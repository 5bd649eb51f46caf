"""The data folder, held by one running Tenbo at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from overlay.store.log import Log
from scoring.refusal import Refusal


@contextmanager
def opened(folder: Path) -> Iterator[Log]:
    database = folder / "tenbo.sqlite3"
    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / "tenbo.lock", blocking=False))
            database.touch(mode=0o600)  # it holds the keys
        except Timeout:
            raise Refusal("Another Tenbo is already using {folder}.", folder=folder) from None
        except OSError as error:
            raise Refusal(
                "The data folder {folder} cannot be written ({cause}), "
                "so choose another with --data.",
                folder=folder,
                cause=error.strerror,
            ) from None
        yield held.enter_context(closing(Log(database)))
