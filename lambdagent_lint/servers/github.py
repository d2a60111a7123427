"""One pull-request comment that is updated in place."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from ..version import __version__

_TIMEOUT_SECONDS = 30


class PullRequest:
    """Its calls raise `OSError` (`HTTPError` for a refusal), `HTTPException` or `ValueError`."""

    def __init__(self, api: str, repository: str, number: int, token: str) -> None:
        self._api, self._number, self._token = api.rstrip("/"), number, token
        self._issues = f"{self._api}/repos/{repository}/issues"

    def put_comment(self, marker: str, text: str) -> None:
        """Replace our own comment that starts with `marker`, or add one."""
        body, login = f"{marker}\n{text}", self._login()
        for comment in self._comments():
            author = comment.get("user") or {}
            ours = author.get("login") == login if login else author.get("type") == "Bot"
            if ours and (comment.get("body") or "").startswith(marker):
                if comment["body"].strip() != body.strip():
                    self._call("PATCH", f"{self._issues}/comments/{comment['id']}", {"body": body})
                return
        self._call("POST", f"{self._issues}/{self._number}/comments", {"body": body})

    def _login(self) -> str | None:
        """Whose token it is. A workflow's or an app's token may not ask, and comments as a bot."""
        try:
            return str(self._call("GET", f"{self._api}/user")[0]["login"])
        except HTTPError as error:
            if error.code != 403:
                raise
            return None

    def _comments(self) -> Iterator[dict[str, Any]]:
        url: str | None = f"{self._issues}/{self._number}/comments?per_page=100"
        while url:
            page, links = self._call("GET", url)
            yield from page
            url = next(iter(re.findall(r'<([^>]+)>;\s*rel="next"', links)), None)

    def _call(self, method: str, url: str, data: object = None) -> tuple[Any, str]:
        if not url.startswith(f"{self._api}/"):
            raise ValueError("the next page of comments is on another server")
        headers = {
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
            "User-Agent": f"lambdagent-lint/{__version__}",
        }
        request = Request(url, json.dumps(data).encode() if data else None, headers, method=method)
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
            return json.load(response), response.headers.get("Link", "")
