import os
import subprocess
import sys
from pathlib import Path

from tests.programme import request


def test_the_example_platform_takes_an_examinee_through(client, service):
    client.create(request("math-2027"))
    script = Path(__file__).parents[1] / "examples" / "delivery_platform.py"
    environment = os.environ | {"CALIBRANT_URL": service.url, "CALIBRANT_ADMIN_KEY": service.key}
    subprocess.run([sys.executable, script], env=environment, check=True, timeout=120)
    assert client.calibration("math-2027").answers == 5
