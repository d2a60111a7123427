"""The protocol: it keeps the session in step with the editor, and publishes what has changed."""

import asyncio
import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from ...findings import Finding, Level
from ...formatters.escaping import printable
from ...version import __version__
from . import answers, wording
from .places import Places, path_of
from .session import Review, Session

STATUS = "lambdagent/status"
DEBOUNCE = 0.01  # seconds from an edit to its own findings; editors gather keystrokes before that
SETTLE = 0.2  # then, until the other open files are looked at
BREATH = 0.005  # between two of those, so that a new edit gets in
POLL = 2.0  # between looks at the disk; no editor watches all that we read, and some watch nothing


class Server(LanguageServer):
    """All work is done on the event loop, so an answer always belongs to the newest text."""

    def __init__(self, config: str | None = None) -> None:
        super().__init__("lambdagent-lint", __version__, lsp.TextDocumentSyncKind.Full)
        self._config = config and os.path.abspath(config)
        self._task: asyncio.Task[None] | None = None
        self._edited: dict[str, None] = {}
        self._reported: set[str] = set()
        self._shown: dict[str, set[str]] = {}  # the files whose diagnostics each open file accounts for
        self._sent: dict[tuple[str, str], object] = {}  # the last message of each kind about each subject
        self._costs: dict[str, list[str]] = {}  # as they were when the editor took a file's lenses
        handlers: list[tuple[str, Callable[[Any], object], object]] = [
            (lsp.INITIALIZE, self._initialize, None),
            (lsp.SHUTDOWN, self._stop, None),
            (lsp.TEXT_DOCUMENT_DID_OPEN, self._opened, None),
            (lsp.TEXT_DOCUMENT_DID_CHANGE, self._changed, None),
            (lsp.TEXT_DOCUMENT_DID_SAVE, self._saved, None),
            (lsp.TEXT_DOCUMENT_DID_CLOSE, self._closed, None),
            (lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._disk_changed, None),
            (lsp.TEXT_DOCUMENT_HOVER, partial(self._answer, answers.hover), None),
            (lsp.TEXT_DOCUMENT_CODE_LENS, self._lens_request, None),
            (lsp.TEXT_DOCUMENT_CODE_ACTION, partial(self._answer, answers.actions), answers.ACTION_OPTIONS),
        ]
        for method, handler, options in handlers:
            self.feature(method, options)(partial(handler))  # pygls sets attributes, which a method refuses

    def _initialize(self, params: lsp.InitializeParams) -> None:
        options = params.initialization_options
        self._options = options if isinstance(options, dict) else {}
        self._session = Session(self.workspace.root_path, self._config)
        self._places = Places(self._session.workspace, self.workspace.position_codec)
        can = params.capabilities.workspace or lsp.WorkspaceClientCapabilities()
        self._refreshes_lenses = can.code_lens and can.code_lens.refresh_support

    def _opened(self, params: lsp.DidOpenTextDocumentParams) -> None:
        if path := self._places.remember(params.text_document.uri):
            self._session.refresh()
            self._take(path)

    def _changed(self, params: lsp.DidChangeTextDocumentParams) -> None:
        if path := self._open_path(params):
            self._take(path)

    def _saved(self, params: lsp.DidSaveTextDocumentParams) -> None:
        if path := self._open_path(params):
            self._session.refresh()
            self._take(path)

    def _closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        if path := self._open_path(params):
            self._session.close(path)
            self._edited.pop(path, None)
            self._withdraw(self._shown.pop(path, set()))
            self._send_status(path, "", "")
            self._schedule()

    def _disk_changed(self, params: lsp.DidChangeWatchedFilesParams) -> None:
        waiting = bool(self._reported)  # a file that is written all the time must not hold the work off
        self._reported.update(filter(None, (path_of(change.uri) for change in params.changes)))
        if not waiting:
            self._schedule()

    def _answer(self, answer: Callable[[answers.View, Any], object], params: Any) -> object:
        if not (path := self._open_path(params)):
            return None
        review = self._publish(path) if path in self._session.stale() else self._session.review(path)
        return answer(answers.View(path, review, self._findings(review, path), self._places), params)

    def _lens_request(self, params: lsp.CodeLensParams) -> object:
        lenses = self._answer(answers.lenses, params)
        if path := self._open_path(params):
            self._costs[path] = _cost_lines(self._session.review(path), path)
        return lenses

    def _open_path(self, params: Any) -> str | None:
        path = path_of(params.text_document.uri)
        return path if path in self._session.groups else None

    def _take(self, path: str) -> None:
        self._session.put(path, self.workspace.get_text_document(self._places.uri(path)).source)
        self._edited[path] = None
        self._costs.pop(path, None)  # an editor asks again by itself after an edit
        self._sent.pop(("diagnostics", path), None)  # an editor moves them with the text
        self._schedule()

    def _stop(self, _: None = None) -> None:
        if self._task:
            self._task.cancel()

    def _schedule(self) -> None:
        self._stop()
        self._task = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        await asyncio.sleep(DEBOUNCE)
        while self._edited:
            self._publish(self._edited.popitem()[0])
        await asyncio.sleep(SETTLE)
        while True:
            self._session.refresh(self._reported)
            self._reported.clear()
            while stale := self._session.stale():
                self._publish(stale[0])
                await asyncio.sleep(BREATH)
            if not self._session.groups:
                return
            await asyncio.sleep(POLL)

    def _publish(self, path: str) -> Review:
        review, group = self._session.review(path), self._session.groups[path]
        shown = group | {review.mistake_in} if review.mistake_in else set(group)
        for one in sorted(shown, key=lambda one: (one != path, one)):
            self._send_diagnostics(one, self._findings(review, one))
        before, self._shown[path] = self._shown.get(path, set()), shown
        self._withdraw(before - shown)
        if review.mistake_in not in self._session.groups:  # or there would be a pop-up at each key
            self._warn(review.report.failures)
        self._send_status(path, *wording.status(review, path, group))
        if self._refreshes_lenses and path in self._costs and self._costs[path] != _cost_lines(review, path):
            del self._costs[path]
            self.workspace_code_lens_refresh(None)
        return review

    def _findings(self, review: Review, path: str) -> list[Finding]:
        return [
            f for f in review.findings(path) if f.level is not Level.INFO or self._options.get("showInfo")
        ]

    def _warn(self, failures: list[str]) -> None:
        for failure in failures:
            if self._is_news("failure", failure, True):
                message = f"lambdagent-lint: {printable(failure)}"
                self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, message))

    def _withdraw(self, paths: Iterable[str]) -> None:
        for path in set(paths).difference(*self._shown.values()):
            self._send_diagnostics(path, [])

    def _send_diagnostics(self, path: str, findings: list[Finding]) -> None:
        diagnostics = [answers.diagnostic(finding, self._places) for finding in findings]
        if self._is_news("diagnostics", path, diagnostics):
            uri = self._places.uri(path)
            version = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, version))

    def _send_status(self, path: str, text: str, detail: str) -> None:
        if self._options.get("status") and self._is_news("status", path, (text, detail)):
            self.protocol.notify(STATUS, {"uri": self._places.uri(path), "text": text, "detail": detail})

    def _is_news(self, kind: str, subject: str, content: object) -> bool:
        before, self._sent[kind, subject] = self._sent.get((kind, subject)), content
        return before != content


def _cost_lines(review: Review, path: str) -> list[str]:
    return [wording.cost_line(grade) for grade in review.grades(path)]
