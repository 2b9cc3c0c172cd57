"""The yardstick: a bare Flask-SocketIO echo with one durable SQLite commit, tuned as Heft is."""

import json
import sqlite3
import sys

from flask import Flask
from flask_socketio import SocketIO
from werkzeug.serving import WSGIRequestHandler, make_server


class Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True

    def log(self, *args):
        pass


app = Flask(__name__)
socketio = SocketIO(app, async_mode="threading", async_handlers=False, cors_allowed_origins="*")
db = sqlite3.connect(sys.argv[1], check_same_thread=False)
db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE calls (body);")


@socketio.on("attack", namespace="/foundry")
def echo(message):
    with db:
        db.execute("INSERT INTO calls VALUES (?)", (json.dumps(message),))
    return message


server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=Handler)
print(server.port, flush=True)
server.serve_forever()
