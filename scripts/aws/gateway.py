"""Puts the functions behind one loopback URL, routed and permitted as template.yaml says.

It prints the URL, and serves until its standard input ends. The functions log to standard error.
No schedule runs by itself: a request for /.schedule/BINARY stands for one tick of it.
"""

import re
import sys
import time
from argparse import ArgumentParser
from base64 import b64decode, b64encode
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from instances import Fleet
from loopback import HOST, Reply, Request, serving
from policy import enforce
from stack import DEFAULT_ROUTE, Stack


def matches(route: str, path: str) -> bool:
    """A variable takes one segment. A greedy one takes all that follows its slash, even nothing."""
    pattern = re.sub(r"\{\w+\}", "[^/]+", re.sub(r"\{\w+\+\}", ".*", route))
    return route == DEFAULT_ROUTE or re.fullmatch(pattern, path, re.DOTALL) is not None


def precedence(route: str) -> tuple[bool, bool, list[bool]]:
    """Whole matches come first, then greedy ones, then the default; and words before variables."""
    variables = [segment.startswith("{") for segment in route.split("/")]
    return route == DEFAULT_ROUTE, route.endswith("+}"), variables


def event(request: Request) -> dict[str, Any]:
    """An HTTP API's event, in payload format 2.0. Its path is decoded, and its query is not."""
    encoded_path, _, query = request.target.partition("?")
    path = unquote(encoded_path)
    return {
        "version": "2.0",
        "rawPath": path,
        "rawQueryString": query,
        "headers": request.headers | {"x-forwarded-proto": "https", "x-forwarded-for": HOST},
        "requestContext": {
            "domainName": "localhost",
            "stage": "$default",
            "timeEpoch": int(time.time() * 1000),
            "http": {"method": request.method, "path": path, "sourceIp": HOST},
        },
        "isBase64Encoded": bool(request.body),
    } | ({"body": b64encode(request.body).decode()} if request.body else {})


def answer(routes: dict[str, Fleet], request: Request) -> Reply:
    payload = event(request)
    route = min((route for route in routes if matches(route, payload["rawPath"])), key=precedence)
    if not routes[route].function.paths:
        return tick(routes[route])
    result = routes[route].invoke(payload)
    served_by = {"x-emulated-function": routes[route].function.binary}
    if "statusCode" not in result:
        print(f"the function failed: {result}", file=sys.stderr)
        return Reply(500, served_by, b'{"message":"Internal Server Error"}')
    text = result.get("body") or ""
    body = b64decode(text) if result["isBase64Encoded"] else text.encode()
    return Reply(result["statusCode"], result["headers"] | served_by, body)


def tick(fleet: Fleet) -> Reply:
    failure = fleet.invoke({"detail-type": "Scheduled Event", "detail": {}})
    return Reply(500, {}, str(failure).encode()) if failure else Reply(200, {}, b"")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--binaries", type=Path, required=True, help="the folder that holds them")
    parser.add_argument("--dynamodb-port", type=int, required=True)
    parser.add_argument("--table", required=True)
    parser.add_argument("parameters", nargs="*", metavar="PARAMETER=VALUE")
    arguments = parser.parse_args()
    stack = Stack(arguments.table, dict(pair.split("=", 1) for pair in arguments.parameters))

    with ExitStack() as running, suppress(KeyboardInterrupt):
        routes: dict[str, Fleet] = {}
        for function in stack.functions():
            guard = serving(partial(enforce, function, arguments.dynamodb_port))
            fleet = Fleet(
                function, arguments.binaries / function.binary, running.enter_context(guard)
            )
            paths = function.paths or [f"/.schedule/{function.binary}"]
            routes |= dict.fromkeys(paths, running.enter_context(closing(fleet)))
        port = running.enter_context(serving(partial(answer, routes)))
        print(f"http://{HOST}:{port}", flush=True)
        sys.stdin.read()


if __name__ == "__main__":
    main()
