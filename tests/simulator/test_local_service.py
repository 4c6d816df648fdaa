import time
from types import SimpleNamespace

import pytest

from calibrant_sim import local_service


def test_an_interrupted_start_leaves_no_service_running(tmp_path, monkeypatch):
    def interrupt(seconds):
        raise KeyboardInterrupt

    clock = SimpleNamespace(monotonic=time.monotonic, sleep=interrupt)
    monkeypatch.setattr(local_service, "time", clock)
    service = local_service.LocalService(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        service.start()
    assert service.process.poll() is not None
