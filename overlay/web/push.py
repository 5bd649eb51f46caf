"""Pushing each change to the clients: the state and the score plates first, then the rest."""

import time
from collections import Counter
from threading import Event, Thread

from flask import request
from flask_socketio import SocketIO, join_room
from socketio.exceptions import ConnectionRefusedError

from overlay.live.show import Show
from overlay.store.keys import Keys
from overlay.web.panels import Audience, panels
from scoring.refusal import Refusal

# Rendering holds the interpreter, so it waits until the sockets' threads have sent what is urgent.
HEAD_START_S = 0.004


class Push:
    """All of its state is guarded by the show's lock, which also keeps messages in order."""

    def __init__(self, socket: SocketIO, show: Show, keys: Keys) -> None:
        self._socket, self._show, self._keys = socket, show, keys
        self._clients: dict[str, Audience] = {}
        self._overlays: dict[str, int] = {}  # the table of each overlay that is not a preview
        self._sent: dict[Audience, dict[str, str]] = {}
        self._behind = Event()
        socket.on_event("connect", self._connect)
        socket.on_event("disconnect", self._disconnect)
        show.listeners.append(self._changed)
        Thread(target=self._catch_up, daemon=True).start()

    def overlays(self, table: int) -> int:
        with self._show.lock:
            return Counter(self._overlays.values())[table]

    def refresh(self) -> None:
        """Draw the pages again: something that they show has arrived."""
        self._behind.set()

    def _connect(self, auth: object = None) -> None:
        if not isinstance(auth, dict) or self._keys.role(auth.get("key")) is None:
            raise ConnectionRefusedError("The key is missing or wrong.")
        try:
            audience = Audience.parse(auth)
        except Refusal as refusal:
            raise ConnectionRefusedError(str(refusal)) from None
        sid = request.sid  # type: ignore[attr-defined]
        with self._show.lock:
            view = self._show.view(audience.table)
            self._clients[sid] = audience
            self._sent.setdefault(audience, {})
            if audience.page:
                # Those already watching catch up first, so one record of what was sent fits all.
                self._send(audience, panels(audience, view))
                self._socket.emit("panels", self._sent[audience], to=sid)
            else:
                self._socket.emit("state", view.state, to=sid)
            join_room(audience.room)
            if audience.page == "overlay" and not auth.get("preview"):
                self._overlays[sid] = audience.table
                self._socket.emit("health", to=Audience(table=audience.table).room)

    def _disconnect(self, reason: object = None) -> None:
        sid = request.sid  # type: ignore[attr-defined]
        with self._show.lock:
            audience = self._clients.pop(sid, None)
            if audience and audience not in self._clients.values():
                del self._sent[audience]
            if table := self._overlays.pop(sid, None):
                self._socket.emit("health", to=Audience(table=table).room)

    def _changed(self, table: int) -> None:
        for audience in sorted(self._sent, key=lambda audience: audience.page != "overlay"):
            view = self._show.view(audience.table)
            if table not in (0, audience.table):
                if audience.page is None:
                    self._socket.emit("season", to=audience.room)
            elif audience.page:
                self._send(audience, panels(audience, view, urgent=True))
            else:
                self._socket.emit("state", view.state, to=audience.room)
        self._behind.set()

    def _catch_up(self) -> None:
        while self._behind.wait():
            time.sleep(HEAD_START_S)
            with self._show.lock:
                self._behind.clear()
                views = {a: self._show.view(a.table) for a in self._sent if a.page}
            for audience, view in views.items():
                rendered = panels(audience, view)
                with self._show.lock:
                    if audience in self._sent and view is self._show.view(audience.table):
                        self._send(audience, rendered)

    def _send(self, audience: Audience, rendered: dict[str, str]) -> None:
        sent = self._sent[audience]
        if changed := {name: html for name, html in rendered.items() if sent.get(name) != html}:
            sent |= changed
            self._socket.emit("panels", changed, to=audience.room)
