import os
import re
import subprocess
import sys

import pytest

from calibrant.client import ApiError, Client


def test_a_generated_key_is_shown_once_stored_hashed_and_disabled_by_the_setting(
    start_service, tmp_path
):
    service = start_service(CALIBRANT_ADMIN_KEY="")
    service.stop()
    service.start()
    [key] = re.findall(r"cal_\w+", service.log.read_text())
    with Client(service.url, key) as client:
        assert client.calibrations() == []
        service.stop()
        service.environment.clear()
        service.start()
        with pytest.raises(ApiError, match="revoked"):
            client.calibrations()
    for path in tmp_path.glob("calibrant.db*"):
        assert key.encode() not in path.read_bytes()
        assert service.key.encode() not in path.read_bytes()
    assert (tmp_path / "calibrant.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("setting", "value", "words"),
    [
        ("CALIBRANT_ADMIN_KEY", "hunter2", "16 or more"),
        ("CALIBRANT_DATABASE_URL", "mysql://user:hunter2@127.0.0.1/db", "postgresql://"),
        ("CALIBRANT_DATABASE_URL", "sqlite://", "name a file"),
        ("CALIBRANT_DATABASE_URL", "sqlite:///notes.txt", "not a database"),
    ],
)
def test_a_bad_setting_stops_the_start_with_its_cause(tmp_path, setting, value, words):
    (tmp_path / "notes.txt").write_text("These are notes. " * 20)
    command = [sys.executable, "-m", "calibrant", "serve", "--port", "0"]
    environment = os.environ | {setting: value}
    done = subprocess.run(
        command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 1
    assert words in done.stderr
    assert "hunter2" not in done.stderr
    assert "Traceback" not in done.stderr
