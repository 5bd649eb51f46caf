"""One game's score sheet: its entries as they now stand, and the way back and forward."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from typing import Literal

from overlay.live.corrections import Events, resolve
from overlay.live.refusals import Conflict, Stuck, Unfinished
from overlay.store.entries import Correct, Enter, GameEntry, Step
from scoring.events import Event
from scoring.game import Game, Outcome, Won
from scoring.model import Four, by_seat
from scoring.placings import Placings, placings
from scoring.record import MOST_EVENTS, Record, Setup
from scoring.refusal import Refusal
from scoring.results import Result, result_of
from scoring.settle import settle


@dataclass(frozen=True, slots=True)
class Line:
    id: str
    event: Event
    before: Game
    after: Game
    at: datetime | None = None  # when it was entered, if that was as it happened
    corrected: datetime | None = None

    @property
    def outcome(self) -> Outcome | None:
        """How the hand ended, if this line ended it."""
        return self.after.hands[-1] if len(self.after.hands) > len(self.before.hands) else None

    @property
    def changes(self) -> Four[int]:
        return by_seat(lambda seat: self.after.scores[seat] - self.before.scores[seat])

    @property
    def wins(self) -> tuple[Won, ...]:
        return self.outcome.wins if self.outcome else ()


@dataclass(frozen=True, eq=False)
class Sheet:
    number: int
    table: int
    setup: Setup
    stage: str  # empty for a game outside the league
    started: datetime
    guests: Mapping[str, str] = field(default_factory=dict)
    lines: tuple[Line, ...] = ()
    status: Literal["open", "booked", "abandoned"] = "open"
    booked: datetime | None = None
    earlier: "Sheet | None" = None
    later: "Sheet | None" = None
    entries: int = 1  # its rows in the log, with the start and every undo

    @cached_property
    def game(self) -> Game:
        return self.lines[-1].after if self.lines else self.setup.opening()

    @cached_property
    def placings(self) -> Placings:
        return placings(self.game)

    @cached_property
    def result(self) -> Result:
        """The result, were the game to end as it stands."""
        result = result_of(self.stage, self.game, self.placings)
        guests = by_seat(lambda seat: self.guests.get(result.players[seat], ""))
        day = self.started.date().isoformat()
        return replace(result, date=day, guests=guests, game=self.number)

    @property
    def before_last_hand(self) -> Game | None:
        """The game as the last finished hand began."""
        count = len(self.game.hands)
        return next(
            (line.before for line in self.lines if len(line.before.hands) == count - 1), None
        )

    @property
    def in_play(self) -> bool:
        return self.status == "open" and not self.game.finished

    @property
    def events(self) -> Events:
        return {line.id: line.event for line in self.lines}

    @property
    def record(self) -> Record:
        return Record.model_construct(**dict(self.setup), events=tuple(self.events.values()))


def written(sheet: Sheet, entry: GameEntry, id: str, at: datetime) -> Sheet:
    entries = sheet.entries + 1
    back = replace(sheet, later=None) if sheet.later else sheet  # what was undone is let go
    onward = partial(replace, earlier=back, later=None, entries=entries)
    match entry:
        case Enter():
            _check_open(sheet)
            if id in (line.id for line in sheet.lines):
                raise Conflict("The id {id} already belongs to another entry.", id=id)
            after = settle(sheet.game, entry.event)
            line = Line(id, entry.event, sheet.game, after, None if at == sheet.started else at)
            return onward(sheet, lines=_within_the_limit((*sheet.lines, line)))
        case Correct():
            return onward(_corrected(sheet, entry, id, at))
        case Step(type="undo"):
            if sheet.earlier is None:
                raise Conflict("There is nothing to undo in this game.")
            return replace(sheet.earlier, later=sheet, entries=entries)
        case Step(type="redo"):
            if sheet.later is None:
                raise Conflict("There is nothing to redo.")
            return replace(sheet.later, entries=entries)
        case Step():
            _check_open(sheet)
            if entry.type == "abandon":
                return onward(sheet, status="abandoned")
            if not sheet.game.finished:
                raise Conflict("The game is not over, so it cannot be booked.")
            return onward(sheet, status="booked", booked=at)


def replayed(setup: Setup, events: Events) -> Iterator[Line]:
    game = setup.opening()
    for number, (id, event) in enumerate(events.items(), 1):
        try:
            after = settle(game, event)
        except Refusal as reason:
            raise Stuck(id, number, event, game, reason) from None
        yield Line(id, event, game, after)
        game = after


def _within_the_limit(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    if len(lines) > MOST_EVENTS:
        raise Refusal("A game holds at most {most:,} entries.", most=MOST_EVENTS)
    return lines


def _check_open(sheet: Sheet) -> None:
    if sheet.status == "booked":
        raise Refusal("This game is booked. Correct it, or start the next.")
    if sheet.status == "abandoned":
        raise Refusal("This game was abandoned.")


def _corrected(sheet: Sheet, correction: Correct, id: str, at: datetime) -> Sheet:
    setup, events = resolve(sheet.setup, sheet.events, correction.changes, id)
    old = {line.id: line for line in sheet.lines}

    def stamped(line: Line) -> Line:
        kept = old.get(line.id)
        corrected = kept.corrected if kept and kept.event == line.event else at
        return replace(line, at=kept.at if kept else None, corrected=corrected)

    lines = _within_the_limit(tuple(map(stamped, replayed(setup, events))))
    changed = replace(sheet, setup=setup, lines=lines)
    if not changed.game.finished and sheet.status == "booked":
        raise Unfinished(
            "The booked game would be left unfinished. Add its last hands in this correction."
        )
    return changed
