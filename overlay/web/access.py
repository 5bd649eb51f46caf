"""What every request is asked: its key, its language and its table."""

from typing import Annotated, Any

from flask import abort, request
from pydantic import Field

from overlay.files.text import read_json
from overlay.store.keys import Keys
from overlay.words.catalogue import LANGUAGES, Language
from scoring.model import Model
from scoring.refusal import Refusal

MOST_TABLES = 99
TableNumber = Annotated[int, Field(ge=1, le=MOST_TABLES)]


class Query(Model, extra="ignore"):
    table: TableNumber = 1


def check_key(keys: Keys) -> None:
    """Closed by default: anything but an asset needs a key, and only the operator's writes."""
    if request.endpoint == "static":
        return
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    role = keys.role(token.strip() if scheme.lower() == "bearer" else request.args.get("key"))
    if role is None:
        abort(401)
    if role != "operator" and (
        request.method not in ("GET", "HEAD") or request.blueprint == "console"
    ):
        abort(403)


def language(preferred: Language | None = None) -> Language:
    """The address may ask for one; then comes the page's own preference, then the browser's."""
    asked = request.args.get("lang") or preferred or request.accept_languages.best_match(LANGUAGES)
    return "ja" if asked == "ja" else "en"


def table() -> int:
    return Query.parse(request.args.to_dict()).table


def body() -> dict[str, Any]:
    data = read_json(request.get_data() or b"{}")
    if not isinstance(data, dict):
        raise Refusal("The request must be a JSON object.")
    return data
