"""A throwaway PgBouncer on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.postgres import free_port
from tests.servers import require, wait_for


@contextmanager
def pgbouncer(postgres, **settings):
    """Gives the URL of a new database, through the pooler."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    require(program, "PgBouncer")
    port = free_port()
    settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": ""}
    lines = [
        "[databases]",
        f"* = host=127.0.0.1 port={postgres.port} user=postgres",
        "[pgbouncer]",
        "auth_type = any",
        *(f"{name} = {value}" for name, value in settings.items()),
    ]

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with tempfile.TemporaryDirectory(prefix="calibrant-pgbouncer-") as name:
        Path(name).chmod(0o755)
        config = Path(name) / "pgbouncer.ini"
        config.write_text("\n".join(lines) + "\n")
        # PgBouncer refuses to run as root.
        process = subprocess.Popen([program, config], user="nobody" if os.geteuid() == 0 else None)
        try:
            wait_for(listens, "PgBouncer", 20)
            yield postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()
            process.wait()
