"""Logs as one JSON object a line, on standard error."""

import logging
import os
from contextlib import suppress

import structlog
from structlog.typing import Processor


class _Unfailing:
    """A logger that drops a line it can't write, so that a full disk fails no request."""

    def info(self, message: str) -> None:
        with suppress(OSError):
            os.write(2, f"{message}\n".encode())

    debug = warning = error = info


def configure(level: str) -> None:
    # Tracebacks are written without local variables, which would hold responses and keys.
    shared: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
    ]
    render = structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[*shared, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _Unfailing(),
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=shared)
    )
    # Below warning, the libraries' logs quote SQL and paths.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
