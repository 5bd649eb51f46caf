"""The keys: the operator's, the viewer's that only reads, and the playing room's for scores."""

import os
import secrets
from dataclasses import dataclass
from typing import Literal, get_args

from overlay.store.log import Log
from scoring.refusal import Refusal

Role = Literal["operator", "viewer", "room"]
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True, slots=True, repr=False)
class Keys:
    operator: str
    viewer: str
    room: str

    def role(self, key: object) -> Role | None:
        given = ascii(key)
        return next(
            (r for r in ROLES if secrets.compare_digest(given, ascii(getattr(self, r)))), None
        )


def load_keys(log: Log) -> Keys:
    """Made on first start and kept. The environment overrides them without replacing them."""
    kept = log.settings().get("keys")
    if kept is None:
        kept = {role: secrets.token_urlsafe(16) for role in ROLES}
        log.set("keys", kept)
    keys = [os.environ.get(f"TENBO_{role.upper()}_KEY") or kept[role] for role in ROLES]
    if len(set(keys)) < len(keys):
        raise Refusal("The keys must all differ.")
    return Keys(*keys)
