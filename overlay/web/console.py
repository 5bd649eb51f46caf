"""The console's page, and the route that draws each state of its draft."""

from typing import Any, NamedTuple

from flask import Blueprint

from overlay.camera.camera import Camera
from overlay.console import calls, choices, consequences, filling, seating, tiles
from overlay.console.draft import Draft
from overlay.console.screen import screen
from overlay.live.keeper import Keeper
from overlay.live.show import Show
from overlay.obs.link import Link
from overlay.store.entries import MOST_TABLES
from overlay.store.keys import Keys
from overlay.web.access import body, language, own_link, table
from overlay.web.push import Push
from overlay.web.rendering import Renderer
from scoring import game, payments, rules, valuing, waits, yaku
from scoring import tiles as tile_set

# What the console's templates may call.
TOOLS = {
    "link": own_link,
    "calls": calls,
    "choices": choices,
    "filling": filling,
    "moves": consequences.moves,
    "candidates": seating.candidates,
    "typed_tiles": tiles.typed_tiles,
    "rubbed_out": tiles.rubbed_out,
    "implied_yaku": valuing.implied_yaku,
    "waits_of": waits.waits_of,
    "exists": payments.exists,
    "preset_names": rules.preset_names,
    "FU": payments.FU,
    "ROUNDS": game.ROUNDS,
    "YAKU": yaku.YAKU,
    "KINDS": tile_set.KINDS,
    "RED_FIVES": tile_set.RED_FIVES,
}


class Equipment(NamedTuple):
    """Each may have a `trouble` for the console to tell."""

    obs: Link
    camera: Camera
    keeper: Keeper


def console(
    show: Show, keys: Keys, push: Push, equipment: Equipment, render: Renderer
) -> Blueprint:
    routes = Blueprint("console", __name__, url_prefix="/console")

    def drawn(draft: Draft) -> dict[str, Any]:
        now = screen(draft, show.view(table()))
        parts = {
            part: render(
                f"console/{part}.html",
                language(),
                **TOOLS,
                screen=now,
                draft=now.draft,
                form=now.draft.form,
                view=now.view,
                game=now.game,
                preview=now.preview,
                show=show,
                **equipment._asdict(),
                problems=render.overrides.problems,
                overlays=push.overlays(table()),
            )
            for part in ("header", "entry", "switches", "log")
        }
        held = now.draft.model_dump(mode="json", by_alias=True)
        return {"parts": parts, "draft": held, "revision": now.view.revision}

    @routes.get("")
    def page() -> str:
        parts = drawn(Draft())["parts"]
        return render(
            "console.html",
            language(),
            link=own_link,
            table=table(),
            MOST_TABLES=MOST_TABLES,
            viewer=keys["viewer"],
            parts=parts,
        )

    @routes.post("/view")
    def view() -> dict[str, Any]:
        return drawn(Draft.parse(body()))

    return routes
