"""A full disk refuses requests, loses nothing, and is recovered from without a restart."""

import errno
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from calibrant_sim.local_service import LocalService
from tests.postgres import Postgres, find_programs
from tests.reliability.harness import Load
from tests.servers import plain_http, require, wait_for

pytestmark = pytest.mark.long


@pytest.fixture
def disk():
    """A small file system or, where mounting one is not permitted, a plain folder."""
    with tempfile.TemporaryDirectory(prefix="calibrant-disk-") as name:
        folder = Path(name)
        folder.chmod(0o755)
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", name], check=False)
        yield folder
        if folder.is_mount():
            subprocess.run(["umount", "--lazy", name], check=True)


@contextmanager
def filled(disk):
    ballast = disk / "ballast"
    with ballast.open("wb", buffering=0) as file, pytest.raises(OSError) as full:  # noqa: PT011, PT012
        while True:
            file.write(bytes(2**20))
    assert full.value.errno == errno.ENOSPC
    try:
        yield
    finally:
        ballast.unlink()


@contextmanager
def unable_to_write(pid):
    """The nearest thing to a full disk: a limit of no bytes on the size of files."""
    require(shutil.which("prlimit"), "prlimit")
    parent = psutil.Process(pid)
    owner = parent.uids().real  # under root, PostgreSQL runs as another user

    def limit(size):
        with suppress(psutil.NoSuchProcess):
            for process in (parent, *parent.children()):
                command = ["prlimit", f"--pid={process.pid}", f"--fsize={size}:"]
                subprocess.run(command, user=owner, check=False)

    limit(0)
    try:
        yield
    finally:
        limit("unlimited")


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_full_disk(disk, kind):
    with ExitStack() as stack:
        server = None
        if kind == "postgresql":
            require(find_programs(), "PostgreSQL")
            server = stack.enter_context(closing(Postgres(disk)))
        # The log is on the same disk, as it often is.
        service = LocalService(disk, server and server.new_database())
        service.start()
        stack.callback(service.stop)
        pid_file = server and server.folder / "data" / "postmaster.pid"
        writer = int(pid_file.read_text().split()[0]) if server else service.process.pid

        with Load(service) as load:
            load.advance()
            with filled(disk) if disk.is_mount() else unable_to_write(writer):
                wait_for(lambda: load.errors.total() > 100, "requests to be refused")
                with plain_http(service) as http:
                    wait_for(lambda: http.get("/readyz").status_code == 503, "not ready", 20)
            if server:
                # With no room for its WAL, PostgreSQL may have shut down.
                with suppress(subprocess.CalledProcessError):
                    server.stop()
                server.start()
            load.retire_some()
        load.verify(service)
        assert set(load.errors) == {"HTTP 503"}
