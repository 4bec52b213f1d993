"""A scripted OpenAI-compatible server on 127.0.0.1."""

import json
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@dataclass
class RawResponse:
    """An arbitrary HTTP response. A `status` of 0 closes the connection without a response."""

    status: int
    body: str = "{}"


def create_completion(content, finish_reason="stop"):
    """Return a chat completion response with `content` and `finish_reason`."""
    return RawResponse(
        200, json.dumps({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]})
    )


@contextmanager
def run_mock_chat_server(respond):
    """Run a mock server for the duration of the block.

    Args:
        respond: Maps a prompt to the reply content or to a raw HTTP response.

    Yields:
        The server, with the attributes `url`, `respond` and `requests` (those received).
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _ChatRequestHandler) as server:
        server.url, server.respond, server.requests = f"http://127.0.0.1:{server.server_port}/v1", respond, []
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _ChatRequestHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        authorization = self.headers.get("Authorization", "")
        self.server.requests.append({**request, "path": self.path, "authorization": authorization})
        response = self.server.respond(request["messages"][-1]["content"])
        if not isinstance(response, RawResponse):
            response = create_completion(response)
        if response.status:
            self.send_response(response.status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.send_header("X-Request-Id", authorization)  # echoes the API key, to test redaction
            self.end_headers()
            self.wfile.write(response.body.encode())

    def log_message(self, *_):
        pass
