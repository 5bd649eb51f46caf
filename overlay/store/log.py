"""The append-only SQLite log, and the settings kept beside it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any
from uuid import uuid4

from overlay.store.entries import ENTRY, Entry
from scoring.refusal import Refusal

# Step n takes a store from version n to n + 1. A released step is never edited.
MIGRATIONS = (
    """
    CREATE TABLE log (
        seq INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        table_no INTEGER NOT NULL,
        game INTEGER NOT NULL,
        id TEXT NOT NULL,
        entry TEXT NOT NULL,
        UNIQUE (table_no, id)
    );
    CREATE TRIGGER log_keeps_rows BEFORE DELETE ON log
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
    CREATE TRIGGER log_keeps_values BEFORE UPDATE ON log
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
)


class StoreFailure(Refusal):
    """The disk did not do what was asked."""


def new_id() -> str:
    return uuid4().hex


@dataclass(frozen=True, slots=True)
class Logged:
    """An entry and its place. Table and game are 0 for an entry about the whole season."""

    entry: Entry
    table: int = 0
    game: int = 0
    id: str = field(default_factory=new_id)
    at: datetime = field(default_factory=lambda: datetime.now().astimezone())


class Log:
    """Not for two threads at once: the show's lock guards it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reported():
            self._db = sqlite3.connect(path, check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                self._db.close()
                raise StoreFailure(
                    "{path} was written by a newer Tenbo. Upgrade to open it.", path=path
                )
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            for reached, step in enumerate(MIGRATIONS[version:], version + 1):
                self._db.executescript(f"BEGIN; {step} PRAGMA user_version = {reached}; COMMIT;")

    def close(self) -> None:
        self._db.close()

    def append(self, rows: Iterable[Logged]) -> None:
        """All of them are on disk when this returns, or none is."""
        with self._reported(), self._db:
            self._db.executemany(
                "INSERT INTO log (at, table_no, game, id, entry) VALUES (?, ?, ?, ?, ?)",
                [(r.at.isoformat(), r.table, r.game, r.id, _json(r.entry.plain())) for r in rows],
            )

    def rows(self) -> Iterator[Logged]:
        return self._select("")

    def of_game(self, game: int) -> Iterator[Logged]:
        return self._select("WHERE game = ?", game)

    def find(self, table: int, id: str) -> Logged | None:
        return next(self._select("WHERE table_no = ? AND id = ?", table, id), None)

    def settings(self) -> dict[str, Any]:
        with self._reported():
            rows = self._db.execute("SELECT name, value FROM settings").fetchall()
        return {name: json.loads(value) for name, value in rows}

    def set(self, name: str, value: object) -> None:
        with self._reported(), self._db:
            self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, _json(value)))

    def _select(self, where: str, *values: object) -> Iterator[Logged]:
        query = f"SELECT entry, table_no, game, id, at FROM log {where} ORDER BY seq"
        with self._reported():
            rows = self._db.execute(query, values).fetchall()
        for entry, table, game, id, at in rows:
            yield Logged(
                ENTRY.validate_python(json.loads(entry)),
                table,
                game,
                id,
                datetime.fromisoformat(at),
            )

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise StoreFailure(
                "The database {path} failed, and nothing was changed: {cause}.",
                path=self.path,
                cause=error,
            ) from error


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
