"""Whole copies of the database: one after each game, and the way back from one."""

import json
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from overlay.store.folder import DATABASE, held
from overlay.store.log import SMALL_CACHE, Log
from scoring.refusal import Refusal

KEPT = 50


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d_%H%M%S.%f}Z"


def _copy(source: Path, target: Path) -> None:
    """Through SQLite, since a file alone may lack what is still in its write-ahead log."""
    target.unlink(missing_ok=True)
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.execute(SMALL_CACHE)
        new.execute(SMALL_CACHE)
        old.backup(new)


def take_copy(folder: Path) -> None:
    """On a connection of its own, so that no entry waits for it."""
    copies = folder / "backups"
    unfinished = copies / "unfinished"
    try:
        copies.mkdir(mode=0o700, exist_ok=True)
        _copy(folder / DATABASE, unfinished)
        unfinished.replace(copies / f"tenbo-{_stamp()}.sqlite3")
        for old in sorted(copies.glob("tenbo-*Z.sqlite3"))[:-KEPT]:
            old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise Refusal(
            "No backup could be written to {folder} ({cause}).", folder=copies, cause=str(error)
        ) from None


def _keys_in(database: Path) -> object:
    """Without writing to it, since it may be damaged."""
    with (
        suppress(sqlite3.Error, ValueError),
        closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as store,
    ):
        for (keys,) in store.execute("SELECT value FROM settings WHERE name = 'keys'"):
            return json.loads(keys)
    return None


def restore_copy(folder: Path, copy: Path) -> Path:
    """What it replaces is moved, not deleted. Returns where to."""
    with held(folder):
        aside, incoming = folder / f"replaced-{_stamp()}", folder / "incoming.sqlite3"
        try:
            _copy(copy, incoming)
            with closing(Log(incoming)) as log:
                if not list(log.rows()):
                    raise Refusal("This is not a backup that this version of Tenbo can read.")
                # A key that has been replaced since stays replaced.
                if keys := _keys_in(folder / DATABASE):
                    log.set("keys", keys)
            aside.mkdir()
            for part in folder.glob(f"{DATABASE}*"):
                part.replace(aside / part.name)
            incoming.replace(folder / DATABASE)
        except sqlite3.Error as error:
            raise Refusal("The file cannot be read ({cause}).", cause=str(error)) from None
        except OSError as error:
            raise Refusal(
                "{path} cannot be written ({cause}).", path=folder, cause=error.strerror
            ) from None
        finally:
            with suppress(OSError):
                incoming.unlink()
    return aside
