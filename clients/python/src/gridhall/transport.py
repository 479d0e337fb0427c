"""Sends a request until it is answered."""

import itertools
import json
import random
import threading
import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import urllib3

from .errors import ApiError, Closed, GridhallError, Unreachable
from .proxies import pool_for, proxy_for
from .terminal import warn

CONNECT_SECONDS = 3
LONGEST_ATTEMPT_SECONDS = 40
FIRST_PAUSE_SECONDS = 0.1
# Short, because clocks run again from the moment at which a server is back.
LONGEST_PAUSE_SECONDS = 1.5
# Not the module's own generator, which a bot's author may have seeded.
JITTER = random.Random()


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    body: object = None
    query: Mapping[str, object] = field(default_factory=dict)
    key: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Every attempt of a POST carries it, so that the request takes effect once."""
    timeout: float = 15
    """How long the first attempt may go unanswered. Later ones get longer."""
    forever: bool = False


class Transport:
    def __init__(self, url: str, retry_seconds: float) -> None:
        self.url = url
        self.closed = threading.Event()
        self._retry_seconds = retry_seconds
        proxy, parts = proxy_for(url), urllib3.util.parse_url(url)
        self._pool = pool_for(url, proxy)
        self._route = f"{url} through the proxy {proxy.netloc}" if proxy else url
        # A proxy needs the whole address of a plain request. HTTPS goes through a tunnel.
        root = url if proxy and parts.scheme == "http" else parts.path or ""
        self._prefix = f"{root}/api/v1"
        self._has_answered = False
        self._has_warned = False
        self._lock = threading.Lock()

    def send(self, request: Request, token: str | None = None) -> Any:
        """The reply's JSON, or the bytes of a CSV file."""
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if request.method == "POST":
            headers["Idempotency-Key"] = request.key
        give_up_at = time.monotonic() + self._retry_seconds
        for failures in itertools.count():
            try:
                reply = self._attempt(request, headers, failures)
                self._note_answer()
                return reply
            except (ApiError, Unreachable) as error:
                if not self._may_pass(error):
                    raise
                pause = back_off(failures) + getattr(error, "retry_after", 0)
                if not request.forever and time.monotonic() + pause >= give_up_at:
                    raise
                self._note_trouble(error, failures)
                self.closed.wait(pause)

    def sibling(self, retry_seconds: float) -> "Transport":
        """Another way to the same server, which can be closed on its own."""
        sibling = Transport(self.url, retry_seconds)
        sibling._has_answered = self._has_answered
        return sibling

    def close(self) -> None:
        self.closed.set()
        self._pool.close()

    def _attempt(self, request: Request, headers: dict[str, str], failures: int) -> Any:
        if self.closed.is_set():
            raise Closed
        query = urlencode({name: v for name, v in request.query.items() if v is not None})
        seconds = min(request.timeout * (failures + 1), LONGEST_ATTEMPT_SECONDS)
        try:
            response = self._pool.urlopen(
                request.method,
                self._prefix + request.path + (f"?{query}" if query else ""),
                body=None if request.body is None else json.dumps(request.body).encode(),
                headers=headers,
                timeout=urllib3.Timeout(connect=CONNECT_SECONDS, read=seconds),
                redirect=False,
                assert_same_host=False,
            )
        except urllib3.exceptions.HTTPError as error:
            if self.closed.is_set():
                raise Closed from None
            raise Unreachable(f"cannot reach {self._route}: {_cause(error)}") from error
        return self._read(request, response)

    def _read(self, request: Request, response: urllib3.BaseHTTPResponse) -> Any:
        status, headers = response.status, response.headers
        if status == 204 or status == 200 and "text/csv" in headers.get("Content-Type", ""):
            return response.data
        try:
            body = json.loads(response.data)
        except ValueError:
            body = None
        if isinstance(body, dict) and status < 300:
            return body
        wait = headers.get("Retry-After", "")
        retry_after = int(wait) if wait.isdecimal() else 0
        if isinstance(body, dict) and "code" in body and "detail" in body:
            message = str(body["detail"])
            if body["code"] == "unknown_route":  # Most likely, the address is mistyped.
                message = f"there is nothing at {self.url}/api/v1{request.path}"
            raise ApiError(message, body["code"], status, retry_after)
        hint = f", and points to {headers['Location']}" if "Location" in headers else ""
        message = f"{self._route} does not answer as gridhall does: its status is {status}{hint}"
        raise ApiError(message, "unexpected_reply", status, retry_after)

    def _may_pass(self, error: GridhallError) -> bool:
        if not isinstance(error, ApiError):
            return True
        if error.code == "too_many_attempts":  # It lasts for minutes, so a person should hear.
            return False
        # Where gridhall has answered before, a stranger is a gateway or a Wi-Fi sign-in page.
        is_stand_in = error.code == "unexpected_reply" and self._has_answered
        return is_stand_in or error.status in (408, 429) or error.status >= 500

    def _note_trouble(self, error: GridhallError, failures: int) -> None:
        # One failure is routine, as is being asked to slow down, unless the wait is a long one.
        is_routine = failures == 0 and self._has_answered or getattr(error, "status", 0) == 429
        is_routine &= getattr(error, "retry_after", 0) <= 5
        with self._lock:
            if not is_routine and not self._has_warned:
                warn(f"Trying again: {error}.")
                self._has_warned = True

    def _note_answer(self) -> None:
        with self._lock:
            if self._has_warned:
                warn("The server is answering.")
            self._has_answered, self._has_warned = True, False


def back_off(failures: int) -> float:
    """With jitter, so that a whole class does not come back at the same moment."""
    longest = min(FIRST_PAUSE_SECONDS * 2.0 ** min(failures, 10), LONGEST_PAUSE_SECONDS)
    return longest * JITTER.uniform(0.5, 1)


def _cause(error: Exception) -> str:
    if isinstance(error, urllib3.exceptions.ProxyError):
        return _cause(error.original_error)
    if isinstance(error, urllib3.exceptions.NameResolutionError):
        return "no host has that name"
    if isinstance(error.__cause__, ConnectionRefusedError):
        return "nothing is listening there"
    if isinstance(error, urllib3.exceptions.ProtocolError):
        return "the connection was dropped"
    if isinstance(error, urllib3.exceptions.NewConnectionError):
        return str(error.__cause__ or error)
    if isinstance(error, urllib3.exceptions.TimeoutError):
        return "it does not answer"
    return str(error)
