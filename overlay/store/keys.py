"""The two keys: the operator's, and the viewer's, which only reads."""

import os
import secrets
from dataclasses import dataclass
from typing import Literal

from overlay.store.log import Log
from scoring.refusal import Refusal

Role = Literal["operator", "viewer"]


@dataclass(frozen=True, slots=True, repr=False)
class Keys:
    operator: str
    viewer: str

    def role(self, key: object) -> Role | None:
        given = ascii(key)
        if secrets.compare_digest(given, ascii(self.operator)):
            return "operator"
        return "viewer" if secrets.compare_digest(given, ascii(self.viewer)) else None


def load_keys(log: Log) -> Keys:
    """Made on first start and kept. The environment overrides them without replacing them."""
    kept = log.settings().get("keys")
    if kept is None:
        kept = {role: secrets.token_urlsafe(16) for role in ("operator", "viewer")}
        log.set("keys", kept)
    keys = Keys(
        os.environ.get("TENBO_OPERATOR_KEY") or kept["operator"],
        os.environ.get("TENBO_VIEWER_KEY") or kept["viewer"],
    )
    if keys.operator == keys.viewer:
        raise Refusal("The operator key and the viewer key must differ.")
    return keys
