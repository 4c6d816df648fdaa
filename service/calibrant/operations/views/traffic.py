"""Arrivals over time, and their present pace."""

from collections.abc import Sequence

import numpy as np

from calibrant.irt.arrays import Array
from calibrant.schemas.views import Traffic

HOUR, _DAY = 3600, 86_400
_STEPS = (2, 5, 10, 30, 60, 300, 900, HOUR, 3 * HOUR, 6 * HOUR, _DAY, 7 * _DAY, 28 * _DAY)
_MOST_STEPS = 60
# A whole week, so that nights and weekends weigh on the forecast as they will on the traffic.
_PACE_WINDOW = 7 * _DAY
# A launch raises the pace this many times. A Monday after a first Friday raises it about 9 times.
_LAUNCH_RISE = 20
_FEWEST_SINCE_LAUNCH = 5
_LONG_WEEKEND = 3.75 * _DAY  # a week that begins with a shorter lull is just part of a season


def traffic(arrivals: Sequence[tuple[int, float]], now: float) -> Traffic:
    """From some arrivals' numbers and times, the first and the last among them."""
    numbers, times = np.array(arrivals).T
    counts = numbers - numbers[0] + 1
    # Replicas' clocks differ a little.
    times = np.maximum.accumulate(times)
    now = max(now, times[-1])

    def arrived_before(moments: Sequence[float] | Array) -> Array:
        # The sampled arrivals count at their own times; those between are spread evenly.
        skipped = np.interp(moments, times, counts - np.arange(1, len(counts) + 1))
        return np.asarray(np.searchsorted(times, moments) + skipped)

    age = now - times[0]
    step = next((step for step in _STEPS if age / step < _MOST_STEPS), _STEPS[-1])
    start = times[0] // step * step
    edges = [start + step * k for k in range(int((now - start) // step) + 2)]

    window_start = max(times[0], now - _PACE_WINDOW)
    moments = np.append(window_start, times[times > window_start])
    since = counts[-1] - arrived_before(moments)
    seconds = np.maximum(now - moments, _STEPS[0])
    launch = _launch(since, seconds, _LONG_WEEKEND if age > _PACE_WINDOW else 0)
    return Traffic(
        start=start,
        step_seconds=step,
        arrivals=np.diff(arrived_before(edges)).round(2).tolist(),
        last_arrival=times[-1],
        per_hour=since[launch] / seconds[launch] * HOUR,
    )


def _launch(since: Array, seconds: Array, least_wait: float) -> int:
    """The moment at which testing began in earnest, after a few trial examinees; or else the first.

    For each moment, `since` has the arrivals from then until now, and `seconds` the time. Among
    those that look like a launch, it is the likeliest change point of a Poisson process.
    """
    before, earlier = since[0] - since, seconds[0] - seconds
    has_most = since >= np.maximum(before, _FEWEST_SINCE_LAUNCH)
    rises = since * earlier > _LAUNCH_RISE * before * seconds
    [likely] = np.nonzero(has_most & rises & (earlier > least_wait))
    if not likely.size:
        return 0

    def log_likelihood(count: Array, time: Array) -> Array:
        return np.asarray(count * np.log(np.maximum(count, 1) / time))

    fit = log_likelihood(before[likely], earlier[likely])
    return int(likely[np.argmax(fit + log_likelihood(since[likely], seconds[likely]))])
