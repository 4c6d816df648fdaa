"""Requests to the service, with time-outs and retries."""

import ssl
from collections.abc import Iterator, Mapping
from typing import Any, Self, TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception,
    stop_before_delay,
    wait_random_exponential,
)

from calibrant.config import Config
from calibrant.errors import Invalid, Refusal
from calibrant.schemas.base import Problem

M = TypeVar("M", bound=BaseModel)

_BACKOFF = wait_random_exponential(multiplier=0.05, max=2)
_CONNECT_SECONDS = 5


def waiting(seconds: float) -> httpx.Timeout:
    """A time-out for the reply. A service that can't be reached is given up on sooner."""
    return httpx.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS))


PATIENT = waiting(600)  # for a call that reads every stored response


class ApiError(Refusal):
    """The service refused or, where `status` is None, did not answer."""

    def __init__(
        self, code: str, detail: str, status: int | None = None, retry_after: float = 0
    ) -> None:
        super().__init__(code, detail)
        self.status = status
        self.retry_after = retry_after

    @property
    def is_transient(self) -> bool:
        return self.status is None or self.status >= 500 or self.status == 429


def path(*parts: str) -> str:
    """A path under /v1. Dots are encoded too, or the id ".." would climb out of it."""
    return "/v1/" + "/".join(quote(part, safe="").replace(".", "%2E") for part in parts)


class Connection:
    """Safe to share between threads.

    `url` and `key` default to CALIBRANT_URL and CALIBRANT_ADMIN_KEY. Each attempt may take
    `timeout` seconds, and none starts after `retry_seconds`.
    """

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        timeout: float = 30.0,
        retry_seconds: float = 30.0,
    ) -> None:
        self.url = url or Config().url
        key = key or Config().key()
        if not key:
            raise Invalid("missing_key", "No key was given, and CALIBRANT_ADMIN_KEY is not set.")
        if not self.url.lower().startswith(("http://", "https://")):
            raise Invalid("bad_url", f"The URL must start with http:// or https://: {self.url!r}.")
        self._retry_seconds = retry_seconds
        uses_tls = self.url.lower().startswith("https://")
        try:
            self._http = httpx.Client(
                base_url=self.url,
                headers={b"Authorization": f"Bearer {key.strip()}".encode()},
                timeout=waiting(timeout),
                # Loading the trusted certificates is slow, so plain HTTP gets a context with none.
                verify=uses_tls or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
                limits=httpx.Limits(max_connections=None, max_keepalive_connections=None),
            )
        except httpx.InvalidURL as error:
            raise Invalid("bad_url", f"The URL {self.url!r} is not valid: {error}.") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def call(
        self, reply: type[M], method: str, url: str, body: BaseModel | None = None, **options: Any
    ) -> M:
        if body is not None:
            # Only what the caller set. A default seed is random, and would make a repeat differ.
            options["content"] = body.model_dump_json(exclude_unset=True)
            options["headers"] = {"Content-Type": "application/json"}
        return reply.model_validate_json(self.send(method, url, **options).content)

    def pages(
        self, reply: type[M], url: str, timeout: Any = httpx.USE_CLIENT_DEFAULT, **params: Any
    ) -> Iterator[M]:
        while True:
            page = self.call(reply, "GET", url, params=params, timeout=timeout)
            yield page
            params["after"] = vars(page)["next"]
            if params["after"] is None:
                return

    def send(
        self,
        method: str,
        url: str,
        params: Mapping[str, Any] | None = None,
        repeatable: bool = True,
        stream: bool = False,
        **options: Any,
    ) -> httpx.Response:
        """A successful response, or ApiError. `options` go to httpx."""
        given = {name: value for name, value in (params or {}).items() if value is not None}
        request = self._http.build_request(method, url, params=given or None, **options)
        retrying = Retrying(
            retry=retry_if_exception(lambda e: isinstance(e, ApiError) and e.is_transient),
            stop=stop_before_delay(self._retry_seconds if repeatable else 0),
            wait=_wait,
            reraise=True,
        )
        return retrying(self._attempt, request, stream)

    def _attempt(self, request: httpx.Request, stream: bool) -> httpx.Response:
        try:
            response = self._http.send(request, stream=stream)
            if response.is_success:
                return response
            body = response.read()
        except httpx.TransportError as error:
            cause = str(error) or type(error).__name__
            raise ApiError("no_answer", f"No answer from {self.url}: {cause}") from error
        try:
            problem = Problem.model_validate_json(body)
            code, detail = problem.code, problem.detail
        except ValidationError:  # from a proxy, or from something that is not Calibrant
            code, detail = "http_error", f"{self.url} answered with HTTP {response.status_code}."
        pause = response.headers.get("retry-after", "")
        raise ApiError(code, detail, response.status_code, int(pause) if pause.isdecimal() else 0)


def _wait(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return _BACKOFF(state) + (error.retry_after if isinstance(error, ApiError) else 0)
