"""The least that could do the job: commit to SQLite, and broadcast 4 KB."""

import sqlite3
import sys
from pathlib import Path

from flask import Flask, request
from flask_socketio import SocketIO

from overlay.web.server import listen, serve_forever

options = dict(zip(sys.argv[2::2], sys.argv[3::2], strict=False))
Path(options["--data"]).mkdir()
db = sqlite3.connect(Path(options["--data"], "bare.sqlite3"), check_same_thread=False)
db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (entry)")
app = Flask(__name__)
socket = SocketIO(app, async_mode="threading")


@app.post("/api/tables/1/<route>")
def enter(route):
    with db:
        db.execute("INSERT INTO log VALUES (?)", (request.get_data(),))
    socket.emit("state", {"scores": "x" * 4096})
    return {}


bound = listen(int(options["--port"]), lan=False)
print("Ctrl+C stops it.", flush=True)
serve_forever(app, bound)
