"""The part of GitHub's API that the action uses, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN, REPOSITORY, NUMBER = "token-of-the-run", "acme/agents", 7
BOT = {"login": "github-actions[bot]", "type": "Bot"}
_COMMENTS = f"/api/v3/repos/{REPOSITORY}/issues/{NUMBER}/comments"


class GitHub(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = self.next_pages_at = f"http://127.0.0.1:{self.server_port}/api/v3"
        self.user = BOT  # whose token it is
        self.refuses_writes = None  # an HTTP status
        self.comments, self.requests = [], []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def add(self, body, user):
        self.comments.append({"id": len(self.comments) + 1, "body": body, "user": user})
        return self.comments[-1]

    def answer(self, method, url, body):
        path, query = url.path, {name: int(value) for name, [value] in parse_qs(url.query).items()}
        if (method, path) == ("GET", "/api/v3/user"):
            return (403, {}, "") if self.user["type"] == "Bot" else (200, self.user, "")
        if (method, path) == ("GET", _COMMENTS):
            size, page = min(query.get("per_page", 30), 100), query.get("page", 1)
            link = f"<{self.next_pages_at}{_COMMENTS.removeprefix('/api/v3')}?per_page={size}&page="
            more = f', {link}{page + 1}>; rel="next"' if page * size < len(self.comments) else ""
            return 200, self.comments[(page - 1) * size : page * size], f'{link}1>; rel="first"{more}'
        if self.refuses_writes or len(body["body"]) > 65_536:
            return self.refuses_writes or 422, {}, ""
        if (method, path) == ("POST", _COMMENTS):
            return 201, self.add(body["body"], self.user), ""
        for comment in self.comments:
            if (method, path) == ("PATCH", f"/api/v3/repos/{REPOSITORY}/issues/comments/{comment['id']}"):
                comment.update(body)
                return 200, comment, ""
        return 404, {}, ""


class _Handler(BaseHTTPRequestHandler):
    def reply(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        self.server.requests.append(self.command)
        status, data, links = 401, {}, ""
        if self.headers["Authorization"] == f"Bearer {TOKEN}":
            status, data, links = self.server.answer(self.command, urlsplit(self.path), body)
        self.send_response(status)
        self.send_header("Link", links)
        self.end_headers()
        self.wfile.write(json.dumps(data).encode())

    do_GET = do_POST = do_PATCH = reply

    def log_message(self, *_):
        pass
