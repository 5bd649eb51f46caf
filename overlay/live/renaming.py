"""Resolving renames: the log keeps the old names, and is read as if it had always had the new."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from overlay.store.entries import SetLeague
from overlay.store.log import Logged
from scoring.model import Model, name_key

M = TypeVar("M", bound=Model)
Names = Mapping[str, str]  # the new name, by the old one's key


def respelt(rows: Iterable[Logged]) -> list[Logged]:
    people: dict[str, str] = {}
    stages: dict[str, str] = {}
    read = []
    for row in reversed(list(rows)):
        entry = row.entry
        if isinstance(entry, SetLeague):
            people, stages = _after(entry.renamed, people), _after(entry.stages_renamed, stages)
        elif (people or stages) and entry.type != "event":
            row = replace(row, entry=renamed(entry, people, stages))
        read.append(row)
    return read[::-1]


def renames(rows: Iterable[Logged]) -> bool:
    leagues = (row.entry for row in rows if isinstance(row.entry, SetLeague))
    return any(entry.renamed or entry.stages_renamed for entry in leagues)


def renamed(model: M, people: Names, stages: Names) -> M:
    """An entry or a league, wherever it refers to a player, a team or a stage."""

    def person(name: str) -> str:
        return people.get(name_key(name), name)

    def stage(name: str) -> str:
        return stages.get(name_key(name), name)

    def walk(key: str, value: Any) -> Any:
        match key, value:
            case "players" | "player" | "team", str():
                return person(value)
            case "stage" | "to", str():
                return stage(value)
            case "to", dict():
                return {person(name): stage(to) for name, to in value.items()}
            case "guests", dict():
                return {person(slot): guest for slot, guest in value.items()}
            case _, dict():
                return {k: walk(key if k == "name" else k, part) for k, part in value.items()}
            case _, list():
                return [walk(key, part) for part in value]
        return value

    return model.parse(walk("", model.plain()))


def _after(earlier: Mapping[str, str], later: dict[str, str]) -> dict[str, str]:
    return later | {name_key(old): later.get(name_key(new), new) for old, new in earlier.items()}
