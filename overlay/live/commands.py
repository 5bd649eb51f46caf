"""From a request to the rows that carry it out, with the checks that only new entries face."""

from collections.abc import Iterable
from functools import reduce

from overlay.live.season import Season, applied
from overlay.live.sheet import Conflict, Sheet
from overlay.store.entries import Correct, Enter, GameEntry, Reseat, Start, Step
from overlay.store.log import Logged
from scoring.model import Four, Name, by_seat, name_key
from scoring.record import Record, Setup, replay
from scoring.refusal import Refusal


class NewGame(Record):
    """Without a stage, the game counts in the first one that fits; with an empty one, in none."""

    stage: Name | None = None


def after(season: Season, rows: Iterable[Logged]) -> Season:
    return reduce(applied, rows, season)


def start(season: Season, table: int, game: NewGame, id: str) -> list[Logged]:
    rows = []
    if (previous := season.at_table.get(table)) and previous.status == "open":
        if previous.in_play:
            raise Conflict("A game is in play at this table. Finish or abandon it first.")
        rows.append(Logged(Step(type="book"), table, previous.number))
        season = after(season, rows)

    stage, league = game.stage, season.books.league
    if stage is None:
        stage = season.books.stage_for(game.players)
    if stage:
        if league is None:
            raise Refusal("The league has no stage named {name}.", name=stage)
        stage = league.stage(stage).name
        if "rules" not in game.model_fields_set:
            game = game.model_copy(update={"rules": league.rules})
    players = _entrants(season, stage, game.players)
    game = game.model_copy(update={"players": players})
    replay(game)

    setup = Setup.model_construct(**{name: getattr(game, name) for name in Setup.model_fields})
    number = season.next_game
    rows.append(Logged(Start(type="start", setup=setup, stage=stage), table, number, id))
    return rows + [Logged(Enter(type="event", event=e), table, number) for e in game.events]


def write(season: Season, sheet: Sheet, entry: GameEntry, id: str) -> list[Logged]:
    for change in entry.changes if isinstance(entry, Correct) else ():
        if isinstance(change, Reseat):
            _entrants(season, sheet.stage, change.players, sheet)
    return [Logged(entry, sheet.table, sheet.number, id)]


def _entrants(
    season: Season, stage: str, players: Four[str], own: Sheet | None = None
) -> Four[str]:
    """The names as the stage spells them. Those already in the game `own` may stay."""
    seated = set(map(name_key, own.setup.players)) if own else set()
    busy = {
        name_key(player): sheet.table
        for sheet in season.at_table.values()
        if stage and sheet.stage and sheet.status == "open"
        for player in sheet.setup.players
    }

    def entrant(seat: int) -> str:
        player, key = players[seat], name_key(players[seat])
        if key in seated:
            return player
        if key in busy and not (own and own.status != "open"):
            raise Conflict("{name} is playing at table {table}.", name=player, table=busy[key])
        return season.books.standings[stage].entrant(player)

    return by_seat(entrant)
