"""A proxy that fails in the ways that networks and gateways do."""

import http.client
import socket
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from select import select

LOSE_REPLY = "lose the reply"


@dataclass
class Seen:
    method: str
    path: str
    key: str | None
    at: float


class Proxy(ThreadingHTTPServer):
    """`fault(seen)` gives None, LOSE_REPLY, or the status, headers and body of its own reply."""

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), Handler)
        self.target = target
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.seen = []
        self.fault = lambda seen: None
        self.drops = lambda socket_number, data: False
        self.sockets = 0
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def requests(self, part):
        return [seen for seen in self.seen if part in seen.path]

    def handle_error(self, *_):
        pass  # Clients hang up.

    def close(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        seen = Seen(self.command, self.path, self.headers["Idempotency-Key"], time.monotonic())
        self.server.seen.append(seen)
        fault = self.server.fault(seen)
        if isinstance(fault, tuple):
            return self.reply(*fault)
        if self.headers["Upgrade"]:
            return self.tunnel()
        with closing(http.client.HTTPConnection(self.server.target)) as upstream:
            upstream.request(self.command, self.path, body, dict(self.headers))
            response = upstream.getresponse()
            data = response.read()
        if fault == LOSE_REPLY:
            self.close_connection = True
        else:
            self.reply(response.status, {"Content-Type": response.getheader("Content-Type")}, data)

    do_POST = do_DELETE = do_GET

    def reply(self, status, headers, body):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def tunnel(self):
        self.close_connection = True
        self.server.sockets += 1
        number = self.server.sockets
        with socket.create_connection(self.server.target.split(":")) as upstream, suppress(OSError):
            lines = [self.requestline, *(f"{k}: {v}" for k, v in self.headers.items()), "", ""]
            upstream.sendall("\r\n".join(lines).encode())
            while True:
                source = select([upstream, self.connection], [], [])[0][0]
                if not (data := source.recv(1 << 20)):
                    return
                if source is self.connection:
                    upstream.sendall(data)
                elif not self.server.drops(number, data):
                    self.connection.sendall(data)

    def log_message(self, *_):
        pass
