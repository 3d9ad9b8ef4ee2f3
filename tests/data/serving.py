"""A web server on the loopback interface that can misbehave as real ones do."""

import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


class Server(ThreadingHTTPServer):
    """Serves `files` by path. `mishaps[path]` lists what happens to its next requests instead.

    A mishap is (status, headers), or the number of bytes after which the connection drops.
    """

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.tls = tls
        self.hang_ups = 0  # how many of the next connections end during the handshake
        self.files = {}
        self.mishaps = defaultdict(list)
        self.requests = []  # (path, the byte that it asked to start at)
        self.resumes = True

    def get_request(self):
        connection, client = super().get_request()
        if self.hang_ups:
            self.hang_ups -= 1
            connection.recv(65536)
            connection.close()
            raise ConnectionAbortedError
        if self.tls:
            connection = self.tls.wrap_socket(connection, server_side=True)
        return connection, client


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, unquote(self.path)
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        server.requests.append((path, start))
        mishap = server.mishaps[path].pop(0) if server.mishaps[path] else None
        if isinstance(mishap, tuple):
            return self._send(*mishap, b"")
        if path not in server.files:
            return self._send(404, {}, b"<html>Not found</html>")
        content = server.files[path]
        headers = {"ETag": f'"{hash(content)}"'}
        is_same = self.headers.get("If-Range", headers["ETag"]) == headers["ETag"]
        if not (start and server.resumes and is_same):
            return self._send(200, headers, content, mishap)
        if start >= len(content):
            return self._send(416, {}, b"")
        headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
        return self._send(206, headers, content[start:], mishap)

    def _send(self, status, headers, body, cut=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        with suppress(ConnectionError):  # a client may hang up on a file that is too large
            self.wfile.write(body[:cut])

    def log_message(self, *_):
        pass


@contextmanager
def serving(tls=None):
    with Server(tls) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
