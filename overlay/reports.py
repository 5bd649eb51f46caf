"""The JSON that commands print and the API answers."""

from typing import Any

from scoring.game import ROUNDS, Game, Outcome, Won
from scoring.placings import placings
from scoring.standings import Standings


def game_report(game: Game) -> dict[str, Any]:
    report: dict[str, Any] = {"finished": game.finished}
    if game.finished:
        final = placings(game)
        points = [tenths / 10 for tenths in final.points]
        report |= {"scores": final.scores, "points": points, "places": final.places}
    else:
        position = {"round": ROUNDS[game.round], "honba": game.honba, "sticks": game.sticks}
        report |= {"scores": game.scores, **position}
    return report | {"hands": [_hand(outcome) for outcome in game.hands]}


def standings_report(table: Standings) -> dict[str, Any]:
    rows = [
        {
            "rank": row.rank,
            "player": row.player,
            "points": row.points / 10,
            "games": row.games,
            "to": row.to,
            "tied": row.tied,
        }
        for row in table.rows
    ]
    return {"name": table.stage.name, "complete": table.complete, "rows": rows}


def _hand(outcome: Outcome) -> dict[str, Any]:
    return {
        "type": outcome.type,
        "round": ROUNDS[outcome.round],
        "honba": outcome.honba,
        "scores": outcome.scores,
        "winners": [_winner(won) for won in outcome.wins],
    }


def _winner(won: Won) -> dict[str, Any]:
    value = won.value
    known = {
        "han": value.han,
        "fu": value.fu,
        "limit": value.limit,
        "yakuman": value.yakuman,
        "yaku": dict(value.yaku),
        "tiles_value": value.mismatch and value.mismatch.total,
    }
    return {"seat": won.seat, "value": value.total} | {k: v for k, v in known.items() if v}
