"""Bugs for a real service to have. Python runs this file at start if it is on PYTHONPATH.

An arrival goes wrong in the way that its examinee's id starts with. Each load adds a line to the
file `loads`, and none begins while the file `hold-loads` exists. Likewise `hold-relearning`.
"""

import os
import threading
import time
from pathlib import Path

from calibrant.engine.calibration import Calibration
from calibrant.engine.learning.relearning import Relearning
from calibrant.store.cache import Cache

FOLDER = Path(os.environ["FAULTS_FOLDER"])
sound_arrive, sound_load = Calibration.arrive, Cache.__init__
sound_learn = Relearning.learn


def arrive(calibration, examinee_id, *arguments):
    examinee = sound_arrive(calibration, examinee_id, *arguments)
    if examinee_id.startswith("raises"):
        raise KeyError
    while examinee_id.startswith("spins"):
        pass
    if examinee_id.startswith("blocks"):
        threading.Event().wait()
    return examinee


def wait_while(name):
    while (FOLDER / name).exists():
        time.sleep(0.01)


def learn(*arguments):
    wait_while("hold-relearning")
    sound_learn(*arguments)


def load(*arguments):
    wait_while("hold-loads")
    sound_load(*arguments)
    with (FOLDER / "loads").open("a") as loads:
        loads.write("loaded\n")


Calibration.arrive, Cache.__init__, Relearning.learn = arrive, load, learn
