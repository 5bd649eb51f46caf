"""The pages that only watch."""

from flask import Blueprint, Response, abort

from overlay.live.show import Show
from overlay.web.access import language, table
from overlay.web.panels import Audience, panels
from overlay.web.rendering import render


def pages(show: Show) -> Blueprint:
    routes = Blueprint("pages", __name__)

    def page(audience: Audience) -> str:
        shown = panels(audience, show.view(audience.table))
        return render(f"{audience.page}.html", audience.language, audience=audience, panels=shown)

    @routes.get("/overlay")
    @routes.get("/overlay/<only>")
    def overlay(only: str | None = None) -> str:
        league = show.season.books.league
        spoken = language(league.language if league else None)
        return page(
            Audience.parse({"page": "overlay", "table": table(), "language": spoken, "only": only})
        )

    @routes.get("/commentary")
    def commentary() -> str:
        return page(Audience(page="commentary", table=table(), language=language()))

    @routes.get("/pictures/<id>.webp")
    def picture(id: str) -> Response:
        with show.lock:
            webp = show.log.picture(id) or abort(404)
        return Response(webp, mimetype="image/webp", headers={"Cache-Control": "max-age=86400"})

    return routes
