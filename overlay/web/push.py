"""Pushing each change to the clients: the state and the score plates first, then the rest."""

from typing import Any, NamedTuple

from flask import request
from flask_socketio import SocketIO, join_room
from socketio.exceptions import ConnectionRefusedError

from overlay.live.show import EVERY_TABLE, Show
from overlay.live.view import View
from overlay.store.keys import Keys, Role
from overlay.web.panels import Audience, panels, urgent_panels
from overlay.web.rendering import Renderer
from scoring.refusal import Refusal


class Client(NamedTuple):
    audience: Audience
    role: Role
    on_air: bool  # an overlay, and not a console's preview of one
    in_obs: bool


class Push:
    """All of its state is guarded by the show's lock, which also keeps messages in order."""

    def __init__(self, socket: SocketIO, show: Show, keys: Keys, render: Renderer) -> None:
        self._socket, self._show, self._keys, self._render = socket, show, keys, render
        self._clients: dict[str, Client] = {}
        self._language = show.season.books.language
        self._sent: dict[Audience, dict[str, Any]] = {}
        socket.on_event("connect", self._connect)
        socket.on_event("disconnect", self._disconnect)
        show.listeners.append(self._changed)

    def clients(self) -> int:
        return len(self._clients)

    def overlays(self, table: int, *, in_obs: bool = False) -> int:
        """How many are open, not counting the consoles' previews."""
        with self._show.lock:
            return sum(
                own.on_air and own.audience.table == table and own.in_obs >= in_obs
                for own in self._clients.values()
            )

    def tell_consoles(self) -> None:
        """Something that they show, other than the table's state, has changed."""
        with self._show.lock:
            for audience in self._sent:
                if audience.page is None:
                    self._socket.emit("notice", to=audience.room)

    def reload_pages(self) -> None:
        self._socket.emit("reload")

    def turn_away(self, role: Role) -> None:
        """Those who came in with a key that has been replaced."""
        with self._show.lock:
            leaving = [sid for sid, own in self._clients.items() if own.role == role]
        for sid in leaving:
            self._socket.server.disconnect(sid)  # type: ignore[attr-defined]

    def catch_up(self) -> None:
        """Draw what is not urgent, outside the lock. What is stale by then is not sent."""
        with self._show.lock:
            self._follow_the_language()
            views = {
                audience: audience.view(self._show) for audience in self._sent if audience.page
            }
        for audience in sorted(views, key=lambda audience: audience.page != "overlay"):
            drawn = panels(self._render, audience, view := views[audience])
            with self._show.lock:
                if audience in self._sent and view is audience.view(self._show):
                    self._send(audience, view, drawn)

    def _follow_the_language(self) -> None:
        """These pages take the league's as they load."""
        before, self._language = self._language, self._show.season.books.language
        for audience in self._sent if self._language != before else ():
            if audience.page in ("overlay", "room") and audience.language != self._language:
                self._socket.emit("reload", to=audience.room)

    def _connect(self, auth: object = None) -> None:
        role = self._keys.role(auth.get("key")) if isinstance(auth, dict) else None
        if (
            not isinstance(auth, dict)
            or role is None
            or (role == "room" and auth.get("page") != "room")
        ):
            raise ConnectionRefusedError("The key is missing or wrong.")
        try:
            audience = Audience.parse(auth)
        except Refusal as refusal:
            raise ConnectionRefusedError(str(refusal)) from None
        self._forget_closed_sockets()
        sid = request.sid  # type: ignore[attr-defined]
        with self._show.lock:
            view = audience.view(self._show)
            on_air = audience.page == "overlay" and not auth.get("preview")
            self._clients[sid] = Client(audience, role, on_air, bool(auth.get("obs")))
            if audience.page:
                # Those already watching catch up first, so one record of what was sent fits all.
                self._sent.setdefault(audience, {})
                self._send(audience, view, panels(self._render, audience, view))
                self._socket.emit("panels", (self._sent[audience], "snapshot"), to=sid)
            else:
                self._sent[audience] = view.state
                self._socket.emit("state", view.state, to=sid)
            join_room(audience.room)
            if on_air:
                self.tell_consoles()

    def _forget_closed_sockets(self) -> None:
        """Engine.IO takes up to 40 s to, and a client that keeps reconnecting piles them up."""
        sockets = self._socket.server.eio.sockets  # type: ignore[attr-defined]
        for sid, line in list(sockets.items()):
            if line.closed:
                sockets.pop(sid, None)

    def _disconnect(self, reason: object = None) -> None:
        sid = request.sid  # type: ignore[attr-defined]
        with self._show.lock:
            if (gone := self._clients.pop(sid, None)) is None:
                return
            if all(own.audience != gone.audience for own in self._clients.values()):
                del self._sent[gone.audience]
            if gone.on_air:
                self.tell_consoles()

    def _changed(self, table: int) -> None:
        for audience in sorted(self._sent, key=lambda audience: audience.page != "overlay"):
            if audience.page == "overlay" and table in (audience.table, EVERY_TABLE):
                view = audience.view(self._show)
                self._send(audience, view, urgent_panels(self._render, audience, view))
            elif audience.page is None:
                state = audience.view(self._show).state
                if state == self._sent[audience]:
                    self._socket.emit("notice", to=audience.room)
                else:
                    self._sent[audience] = state
                    self._socket.emit("state", state, to=audience.room)

    def _send(self, audience: Audience, view: View, drawn: dict[str, str]) -> None:
        sent = self._sent[audience]
        if changed := {name: html for name, html in drawn.items() if sent.get(name) != html}:
            sent |= changed
            manner = "quiet" if view.last_entry in ("undo", "redo", "correction") else "live"
            self._socket.emit("panels", (changed, manner), to=audience.room)
