"""What the log holds. These shapes are the stored format: change one only with a migration."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StringConstraints, TypeAdapter

from scoring.events import Event
from scoring.league import League
from scoring.model import Four, Model, Name, Tenths
from scoring.record import Players, Setup
from scoring.rules import Rules

Id = Annotated[str, StringConstraints(min_length=1, max_length=200)]


class GameResult(Model):
    """A game known only by its result."""

    stage: Name
    date: str = ""
    game: str = ""
    players: Players
    points: Four[Tenths]


class SetLeague(Model):
    type: Literal["league"]
    league: League
    demo: StrictBool = False


class AddResults(Model):
    type: Literal["results"]
    results: tuple[GameResult, ...]


class Start(Model):
    """The setup holds its rules in full, so a later edit of a rule file changes no played game."""

    type: Literal["start"]
    setup: Setup
    stage: Name = ""


class Enter(Model):
    type: Literal["event"]
    event: Event


class Replace(Model):
    op: Literal["replace"]
    id: Id
    event: Event


class Insert(Model):
    op: Literal["insert"]
    before: Id | None = None  # None: at the end
    event: Event


class Remove(Model):
    op: Literal["remove"]
    id: Id


class Reseat(Model):
    """With `follow`, each entry moves with its player; without, it stays with its seat."""

    op: Literal["seat"]
    players: Players
    follow: StrictBool = True
    rules: Rules | None = None


Change = Annotated[Replace | Insert | Remove | Reseat, Field(discriminator="op")]
Changes = Annotated[tuple[Change, ...], Field(max_length=200)]


class Correct(Model):
    type: Literal["correction"]
    changes: Annotated[Changes, Field(min_length=1)]


class Step(Model):
    type: Literal["undo", "redo", "book", "abandon"]


GameEntry = Enter | Correct | Step
Entry = SetLeague | AddResults | Start | GameEntry
ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="type")])
