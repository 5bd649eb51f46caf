"""Who may play a game in a stage, and how the league spells them."""

from collections import Counter

from overlay.live.books import NO_STAGE, Books
from overlay.live.refusals import Conflict
from overlay.live.season import Season
from overlay.live.sheet import Sheet
from scoring.model import Four, by_seat, name_key
from scoring.refusal import Refusal


def spelling(books: Books, stage: str, player: str, games: int = 1) -> str:
    """The league's own spelling of a player who may play so many more games in the stage."""
    table, league = books.standings[stage], books.league
    known = league.player(player) if league else None
    if stage and not player:
        raise Refusal("A league game needs the names of all four players.")
    if not (stage and league and league.teams):
        return table.entrant(known.name if known else player, games)
    if not (known and known.team):
        raise Refusal("{name} is in no team.", name=player)
    table.entrant(books.entrant(player), games)
    return known.name


def seated(books: Books, stage: str, players: Four[str]) -> Four[str]:
    games = Counter(map(books.entrant, players))
    for table in books.ties:
        for row in table.rows if stage in (cut.to for cut in table.cuts) else ():
            if row.tied and row.player in games and not books.standings[stage].row(row.player):
                raise Refusal(
                    "{name} is tied on the line in {stage}. Rule on that first.",
                    name=row.player,
                    stage=table.stage.name,
                )
    return by_seat(lambda s: spelling(books, stage, players[s], games[books.entrant(players[s])]))


def stage_for(books: Books, players: Four[str]) -> str:
    """The first stage in which these four have a game to play, or none."""
    for table in books.open_stages:
        try:
            seated(books, table.stage.name, players)
        except Refusal:
            continue
        return table.stage.name
    return NO_STAGE.name


def free_to_play(
    season: Season, stage: str, players: Four[str], own: Sheet | None = None
) -> Four[str]:
    """The names as the league spells them, if they are free to play. `own` is being reseated."""
    books = season.books.with_game(own.number, None) if own else season.books
    names = seated(books, stage, players)
    if not stage or (own and own.status != "open"):
        return names
    for sheet in season.at_table.values():
        if sheet.stage and sheet.status == "open" and sheet is not own:
            busy = set(map(name_key, sheet.result.players))
            if twice := [name for name in names if name_key(name) in busy]:
                raise Conflict(
                    "{name} is playing at table {table}.", name=twice[0], table=sheet.table
                )
            books = books.with_game(sheet.number, sheet.result)
    # A team may play at several tables at once, but not more games than it has left.
    return seated(books, stage, players)
