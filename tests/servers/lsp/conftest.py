import asyncio
import sys

import pytest_asyncio
import pytest_lsp
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, client_capabilities, make_test_lsp_client

ENCODINGS = {"visual-studio-code": "utf-16", "neovim": "utf-8"}


def recording_client():
    client = make_test_lsp_client()
    client.statuses, client.lens_refreshes = {}, []

    @client.feature("lambdagent/status")
    def status(params):
        client.statuses[params.uri] = params

    client.feature(lsp.WORKSPACE_CODE_LENS_REFRESH)(lambda params: client.lens_refreshes.append(params))
    return client


class Editor:
    """What a user does in an editor, by file name. Positions are in the editor's own units."""

    def __init__(self, client, root, encoding):
        self.client, self.root, self.encoding = client, root, encoding
        self.texts, self.version = {}, 0

    def uri(self, name):
        return (self.root / name).as_uri()

    def document(self, name):
        return lsp.TextDocumentIdentifier(self.uri(name))

    def type(self, name, text):
        """Open a buffer with a text, or change it."""
        self.version += 1
        if name in self.texts:
            document = lsp.VersionedTextDocumentIdentifier(self.version, self.uri(name))
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
        else:
            item = lsp.TextDocumentItem(self.uri(name), "", self.version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.texts[name] = text

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.document(name)))

    async def until(self, condition):
        for _ in range(1500):
            if found := condition():
                return found
            await asyncio.sleep(0.01)
        raise AssertionError(f"it never came; the diagnostics are {self.client.diagnostics}")

    def codes(self, name):
        found = self.client.diagnostics.get(self.uri(name))
        return None if found is None else [diagnostic.code for diagnostic in found]

    async def shows(self, name, code):
        await self.until(lambda: code in (self.codes(name) or ()))
        return next(d for d in self.client.diagnostics[self.uri(name)] if d.code == code)

    async def drops(self, name, code):
        await self.until(lambda: self.codes(name) is not None and code not in self.codes(name))

    async def status(self, name, part):
        statuses = self.client.statuses
        await self.until(lambda: self.uri(name) in statuses and part in statuses[self.uri(name)].text)
        return statuses[self.uri(name)]

    async def lenses(self, name):
        return await self.client.text_document_code_lens_async(lsp.CodeLensParams(self.document(name)))

    async def hover(self, name, position):
        found = await self.client.text_document_hover_async(lsp.HoverParams(self.document(name), position))
        return found and found.contents.value

    async def actions(self, name, range, only=None):
        params = lsp.CodeActionParams(self.document(name), range, lsp.CodeActionContext([], only))
        return await self.client.text_document_code_action_async(params)

    def offset(self, text, position):
        *before, line = text.split("\n")[: position.line + 1]
        codec, size = ("utf-8", 1) if self.encoding == "utf-8" else ("utf-16-le", 2)
        head = line.encode(codec)[: position.character * size].decode(codec)
        return sum(len(earlier) + 1 for earlier in before) + len(head)

    def text_at(self, name, range):
        text = self.texts.get(name) or (self.root / name).read_bytes().decode()
        return text[self.offset(text, range.start) : self.offset(text, range.end)]

    def apply(self, name, action):
        text = self.texts[name]
        for edit in reversed(action.edit.changes[self.uri(name)]):
            start, end = self.offset(text, edit.range.start), self.offset(text, edit.range.end)
            text = text[:start] + edit.new_text + text[end:]
        self.type(name, text)
        return text


@pytest_lsp.fixture(
    config=ClientServerConfig(
        [sys.executable, "-m", "lambdagent_lint", "lsp"], client_factory=recording_client
    ),
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    yield
    await lsp_client.shutdown_session()


@pytest_asyncio.fixture
async def editor(request, client, project):
    """A session in an empty repository. It is VS Code's, unless the test's parameter names another editor."""
    name, root = getattr(request, "param", "visual-studio-code"), project({})
    params = lsp.InitializeParams(
        client_capabilities(name), root_uri=root.as_uri(), initialization_options={"status": True}
    )
    result = await client.initialize_session(params)
    assert result.capabilities.position_encoding == ENCODINGS[name]
    return Editor(client, root, ENCODINGS[name])
