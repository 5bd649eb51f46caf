"""Werkzeug's threaded server, tuned for small messages sent at once."""

import errno
import gc
import socket
from typing import Any
from urllib.parse import urlencode
from wsgiref.types import WSGIEnvironment

from flask import Flask
from werkzeug.serving import WSGIRequestHandler, get_interface_ip, make_server

from scoring.refusal import Refusal


class Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True  # or the second of two pushes waits 40 ms for an ACK

    def make_environ(self) -> WSGIEnvironment:
        environ = super().make_environ()
        # Compressing each push once for each client costs more than sending it.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        return environ

    def log(self, type: str, message: str, *args: Any) -> None:
        """Requests are not logged: their addresses carry the keys."""


def serve_forever(app: Flask, bound: socket.socket) -> None:
    host, port = bound.getsockname()
    server = make_server(host, port, app, True, request_handler=Handler, fd=bound.fileno())
    # What is loaded by now stays. Leaving it out makes each full collection short, and sooner.
    gc.freeze()
    server.serve_forever()


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=256)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                "Port {port} is in use, so choose another with --port.", port=port
            ) from None
        raise Refusal(
            "Port {port} cannot be opened ({cause}).", port=port, cause=error.strerror
        ) from None


def address(*, lan: bool) -> str:
    return get_interface_ip(socket.AF_INET) if lan else "127.0.0.1"


def link(host: str, port: int, page: str, key: str, **query: object) -> str:
    return f"http://{host}:{port}/{page}?{urlencode({**query, 'key': key})}"
