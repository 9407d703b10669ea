"""A chat endpoint on loopback, whose answers a test writes."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def hand_in(request):
    return re.search(r"Your hand: (.*)\.", request["messages"][0]["content"])[1].split(", ")


def highest(request):
    return f"I keep my {hand_in(request)[0]} for later.\n[{hand_in(request)[-1]}]"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request | {"key": self.headers["Authorization"]})
        status, body = 200, self.server.answer(request)
        if isinstance(body, tuple):
            status, body = body
        elif "choices" not in (body := {"content": body} if isinstance(body, str) else body):
            choice = {"message": body, "finish_reason": body.get("finish_reason", "stop")}
            body = {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 7}}
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class ScriptedModel(ThreadingHTTPServer):
    """`answer(request)` gives the reply's text, its message, or a status and a body."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.answer = [], highest
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.bot = f"llm:model=scripted,url={self.url}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """A client that has been stopped leaves without its answer."""
