"""Files in and out through the browser."""

import io
from functools import partial
from typing import Any

from flask import Blueprint, Response, abort, request, send_file

from overlay.exports import exported
from overlay.files.backup import restore
from overlay.files.columns import ROLES, find_layout
from overlay.files.results import results_in
from overlay.live.show import Show
from overlay.site import site_files
from overlay.web.access import language, own_link, upload
from overlay.web.rendering import Renderer
from scoring.refusal import Refusal


def transfers(show: Show, render: Renderer) -> Blueprint:
    routes = Blueprint("transfers", __name__, url_prefix="/season")

    @routes.post("/import")
    def import_results() -> dict[str, Any]:
        """A preview, until the `action` is to import."""
        asked = enumerate(request.form.getlist("role"), 1)
        chosen = {str(column): role for column, text in asked for role in ROLES if role == text}
        layout = upload("file", partial(find_layout, chosen=chosen))
        books, read, refusal = show.season.books, None, None
        try:
            read = results_in(layout, books)
        except Refusal as reason:
            refusal = reason
        if read and request.form.get("action") == "import":
            with show.lock:
                if show.season.books is not books:
                    read = results_in(layout, show.season.books)
                show.organise(*read.entries)
            return {"next": own_link("/season")}
        return {
            "html": render(
                "season/import.html", language(), layout=layout, read=read, refusal=refusal
            )
        }

    @routes.post("/restore")
    def restore_backup() -> dict[str, Any]:
        upload("file", partial(restore, show))
        return {"next": own_link("/season")}

    @routes.get("/export/<name>")
    def export(name: str) -> Response:
        return send_file(
            io.BytesIO(exported(show, render, name, language())),
            download_name=name,
            as_attachment=True,
        )

    @routes.get("/site/<name>")
    def site(name: str) -> Response:
        make = site_files(show, render, language(), own_link("")).get(name) or abort(404)
        return send_file(io.BytesIO(make()), download_name=name)

    return routes
