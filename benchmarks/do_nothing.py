"""The yardstick of benchmarks.service: FastAPI routes that read nothing and store nothing."""

import gc
import socket
import subprocess
import sys
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI

from calibrant.api import logs

EXAMINEE = "/v1/calibrations/{calibration_id}/examinees/{examinee_id}"

app = FastAPI(telemetry={"tracing": False, "metrics": False, "logs": False})


@app.put(EXAMINEE)
@app.put(EXAMINEE + "/responses/{item_id}")
async def nothing():
    return {"id": "e1", "next_item": "new0001", "remaining": 5}


@contextmanager
def serving():
    """Its URL and process id."""
    with socket.create_server(("127.0.0.1", 0), backlog=2048) as listener:
        command = [sys.executable, "-m", "benchmarks.do_nothing", str(listener.fileno())]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as process:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}", process.pid
            finally:
                process.terminate()


def listen(listener):
    """Plain uvicorn with fixed options, so that no change to the service moves the yardstick."""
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
    uvicorn.Server(options).run(sockets=[listener])


if __name__ == "__main__":
    logs.configure("warning")
    listen(socket.socket(fileno=int(sys.argv[1])))
