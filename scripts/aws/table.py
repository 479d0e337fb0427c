"""Waits for the DynamoDB emulator, makes the template's table in it, and prints the request."""

import json
from argparse import ArgumentParser

from loopback import Request, await_listener, call
from stack import Stack

# The emulator wants a signature, but does not check it.
HEADERS = {
    "authorization": "AWS4-HMAC-SHA256 Credential=a, SignedHeaders=a, Signature=a",
    "x-amz-date": "20260101T000000Z",
    "x-amz-target": "DynamoDB_20120810.CreateTable",
    "content-type": "application/x-amz-json-1.0",
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--dynamodb-port", type=int, required=True)
    parser.add_argument("--table", required=True)
    arguments = parser.parse_args()
    body = json.dumps(Stack(arguments.table, {}).create_table_request())
    await_listener(arguments.dynamodb_port)
    reply = call(arguments.dynamodb_port, Request("POST", "/", HEADERS, body.encode()))
    if reply.status != 200:
        raise SystemExit(f"cannot make the table: {reply.body.decode()}")
    print(body)


if __name__ == "__main__":
    main()
