"""The data folder, held by one running Tenbo at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from overlay.store.log import Log
from scoring.refusal import Refusal

DATABASE = "tenbo.sqlite3"


@contextmanager
def held(folder: Path) -> Iterator[None]:
    with ExitStack() as lock:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.enter_context(FileLock(folder / "tenbo.lock", blocking=False))
            (folder / DATABASE).touch(mode=0o600)  # it holds the keys
        except Timeout:
            raise Refusal("Another Tenbo is already using {folder}.", folder=folder) from None
        except OSError as error:
            raise Refusal(
                "The data folder {folder} cannot be written ({cause}), "
                "so choose another with --data.",
                folder=folder,
                cause=error.strerror,
            ) from None
        yield


@contextmanager
def opened(folder: Path) -> Iterator[Log]:
    with held(folder), closing(Log(folder / DATABASE)) as log:
        yield log
