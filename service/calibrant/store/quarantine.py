"""Keeping requests that fail or hang, and their repeats, out of everyone else's way.

A job that fails halfway spoils the cache. Its repeats therefore run in a second lane, whose cache
is its own, as another replica's would be. That cache is also a spare for the main lane.
"""

from calibrant.errors import Unavailable
from calibrant.store.commit import Job
from calibrant.store.lane import Lane

_REMEMBERED = 600.0  # seconds after a fault, or after the rest that follows it
# A rest is this many times as long as the fault took, so that faults get a tenth of the time.
_REST_FACTOR = 9
_LONGEST_REST = 3600.0


class Quarantine:
    """What is remembered of one calibration's recent faults."""

    def __init__(self, lane: Lane) -> None:
        self.lane = lane
        self.hangs = 0
        self.rests_until = 0.0
        self.ends_at = 0.0
        self._senders: dict[object, float] = {}  # each to the time when it is let out
        self._examinees_refused_until = 0.0

    def note(self, lane: Lane, at_fault: list[Job], hung: bool, seconds: float, now: float) -> None:
        if hung:
            self.hangs += 1
            rest = min(_REST_FACTOR * seconds * self.hangs, _LONGEST_REST)
            self.rests_until = now + rest
            # If it hangs for others too, the fault lies in the calibration. On SQLite each hang
            # stops every other calibration, so this one has to wait.
            if self.hangs > 1 and lane is not self.lane:
                self._examinees_refused_until = now + rest
        elif lane is self.lane:
            load = lane.committer.load_seconds if lane.committer.cache is None else 0.0
            rest = min(_REST_FACTOR * max(seconds, load), _LONGEST_REST)
            self.rests_until = max(self.rests_until, now + rest)
        self.ends_at = max(now, self.rests_until) + _REMEMBERED
        self._senders = {sender: end for sender, end in self._senders.items() if end > now}
        self._senders.update((job.sender, self.ends_at) for job in at_fault)

    def holds(self, job: Job, now: float) -> bool:
        return self._senders.get(job.sender, 0.0) > now

    def refusal(self, job: Job, now: float) -> Unavailable | None:
        if self.holds(job, now) and now < self.rests_until:
            return Unavailable("set_aside", "A request like this one failed, so it has to wait.")
        # Admins get through, to withdraw the item at fault.
        if job.examinee_id is not None and now < self._examinees_refused_until:
            return Unavailable("stuck", "Work on this calibration keeps hanging.")
        return None
