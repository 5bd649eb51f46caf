"""Werkzeug's threaded server, tuned for small messages sent at once."""

import errno
import socket
from typing import Any
from urllib.parse import urlencode
from wsgiref.types import WSGIEnvironment

from flask import Flask
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, get_interface_ip, make_server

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


def listen(app: Flask, port: int, *, lan: bool) -> BaseWSGIServer:
    host = "0.0.0.0" if lan else "127.0.0.1"
    try:
        with socket.create_server((host, port), backlog=256) as bound:
            return make_server(
                host, port, app, threaded=True, request_handler=Handler, fd=bound.fileno()
            )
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
