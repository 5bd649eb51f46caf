"""All that a console holds and the log does not. The page keeps it, and sends it to be drawn."""

from typing import Annotated

from pydantic import Field

from overlay.console.figures import AdjustForm, SyncForm
from overlay.console.menus import CaptionForm, DrawForm, Idle, Menu, Ready
from overlay.console.seating import Reseating, Seating
from overlay.console.tiles import DoraForm, WaitsForm
from overlay.console.win import WinForm
from overlay.store.entries import Changes, Id
from scoring.model import Model

AnyForm = Annotated[
    Idle
    | Menu
    | Ready
    | CaptionForm
    | WinForm
    | DrawForm
    | DoraForm
    | WaitsForm
    | AdjustForm
    | SyncForm
    | Seating
    | Reseating,
    Field(discriminator="mode"),
]


class Fix(Model):
    """The form replaces the entry `target`, or goes in before it. No target is the game's end."""

    target: Id | None = None
    inserting: bool = False
    pending: Changes = ()  # the earlier changes of the same correction


class Draft(Model):
    form: AnyForm = Field(default_factory=lambda: Idle(mode="idle"))
    game: int | None = None  # an earlier game that is open in place of the table's
    fix: Fix | None = None
    begun: tuple[int, int] | None = None  # the game, and how many hands it had, at the first key
