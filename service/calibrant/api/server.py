"""Starting the service: the database first, then HTTP."""

import faulthandler
import signal
import socket
import sys
from contextlib import closing

import structlog
from fastapi import FastAPI
from threadpoolctl import threadpool_limits

from calibrant.api import logs
from calibrant.api.app import create_app
from calibrant.api.http_server import BACKLOG, HttpServer
from calibrant.config import Config
from calibrant.operations import garbage
from calibrant.operations.keys import ensure_admin_key
from calibrant.operations.service import Service
from calibrant.store.database import Database
from calibrant.store.migrate import migrate

_EXIT_SECONDS = 4


def serve(config: Config, host: str, port: int) -> None:
    logs.configure(config.log_level)
    admin_key = config.key()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with (
        closing(Database(config.database_url.get_secret_value())) as database,
        socket.create_server((host, port), family=family, backlog=BACKLOG) as listener,
    ):
        with database.exclusively() as connection:
            upgraded = migrate(connection)
            generated = ensure_admin_key(connection, set_in_environment=admin_key is not None)
        if generated:
            print(f"Admin key, shown only this once: {generated}", flush=True)
        if upgraded:
            database.rewrite()

        app = create_app(Service(database, admin_key, config.queue_limit, config.stuck_seconds))
        _listen(app, listener, config.request_seconds)


def _listen(app: FastAPI, listener: socket.socket, request_seconds: float) -> None:
    # The matrices are small: more BLAS threads only compete with the event loop.
    threadpool_limits(1)
    garbage.take_over()
    # Connections inherit this. Without it, and without uvloop, which sets it by itself, a reply's
    # body waits some 40 ms for the client to acknowledge the headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server = HttpServer(app, request_seconds)
    host, port, *_ = listener.getsockname()
    shown = f"[{host}]" if ":" in host else host
    url = f"http://{shown}:{port}"
    structlog.get_logger().info("serving", url=url, connection_limit=server.connection_limit)
    # Uvicorn raises SIGTERM again when it is done, which would skip closing the database.
    signal.signal(signal.SIGTERM, _exit)
    server.run(sockets=[listener])


def _exit(*_: object) -> None:
    # Python waits for its threads at exit. If one hangs, this shows where and ends the process.
    faulthandler.dump_traceback_later(_EXIT_SECONDS, exit=True)
    sys.exit()
