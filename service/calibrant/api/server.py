"""Starting the service: the database first, then HTTP."""

import gc
import signal
import socket
import sys
from contextlib import closing

import structlog
import uvicorn
from fastapi import FastAPI
from threadpoolctl import threadpool_limits

from calibrant.api import logs
from calibrant.api.app import create_app
from calibrant.config import Config
from calibrant.operations.keys import ensure_admin_key
from calibrant.operations.service import Service
from calibrant.store.database import Database
from calibrant.store.migrate import migrate


def serve(config: Config, host: str, port: int) -> None:
    logs.configure(config.log_level)
    admin_key = config.key()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with (
        closing(Database(config.database_url.get_secret_value())) as database,
        socket.create_server((host, port), family=family, backlog=2048) as listener,
    ):
        with database.exclusively() as connection:
            migrate(connection)
            generated = ensure_admin_key(connection, set_in_environment=admin_key is not None)
        if generated:
            print(f"Admin key, shown only this once: {generated}", flush=True)

        listen(create_app(Service(database, admin_key, config.queue_limit)), listener)


def listen(app: FastAPI, listener: socket.socket) -> None:
    # The matrices are small: more BLAS threads only compete with the event loop.
    threadpool_limits(1)
    # Requests make many short-lived objects, and the default collects far too often for them.
    gc.freeze()
    gc.set_threshold(20_000)
    options = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        timeout_keep_alive=75,
        timeout_graceful_shutdown=20,
    )
    host, port, *_ = listener.getsockname()
    shown = f"[{host}]" if ":" in host else host
    structlog.get_logger().info("serving", url=f"http://{shown}:{port}")
    # Uvicorn raises SIGTERM again when it is done, which would skip closing the database.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    uvicorn.Server(options).run(sockets=[listener])
