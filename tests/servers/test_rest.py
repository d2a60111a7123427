import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from fastapi.testclient import TestClient

from lambdagent_lint.servers.rest import MAX_BODY_BYTES, create_app
from tests.samples import KEY
from tests.servers.samples import BROKEN, CHEAP, CREW, FAULTY, delegating_to
from tests.servers.serving import served

ROUTES = {"lint": "lint", "type-check": "types", "cost": "cost", "parallel-safety": "parallel"}
FULL, JSON = "/api/v1/analyze/full", {"Content-Type": "application/json"}


@pytest.fixture
def client(monkeypatch):
    monkeypatch.delenv("LAMBDAGENT_API_TOKEN", raising=False)
    return TestClient(create_app())


@pytest.fixture(scope="module")
def guarded():
    with served("--workers", "2", token="let-me-in") as (_, client):
        client.headers["Authorization"] = "Bearer let-me-in"
        yield client


@pytest.mark.parametrize(
    "body",
    [
        {"config": FAULTY, "framework": "auto"},
        {"config": "\ufeff" + FAULTY.replace("\n", "\r\n")},
        {"config": yaml.safe_load(FAULTY), "framework": "native"},
        {"files": {"a.yml": delegating_to("sub/b.yml"), "sub/b.yml": FAULTY}},
    ],
)
def test_full_is_the_four_other_routes(client, body):
    full = client.post(FULL, json=body).json()
    assert full == {
        key: client.post(f"/api/v1/analyze/{route}", json=body).json() for route, key in ROUTES.items()
    }
    assert (full["lint"]["framework"], full["lint"]["errors"][0]["rule"]) == ("native", "T-COMPOSE")
    assert (full["types"]["type_safe"], full["parallel"]["safe"]) == (False, False)
    assert list(full["cost"]["grade"]) == ["p", "t", "l", "m"] and all(full["cost"]["grade"].values())


def test_openapi_gives_each_route_its_shape(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert set(paths) == {"/health", FULL, *(f"/api/v1/analyze/{route}" for route in ROUTES)}
    schema = paths[FULL]["post"]["responses"]["200"]["content"]["application/json"]["schema"]
    assert schema["$ref"].endswith("/FullResult")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "either `config` or `files`"),
        ({"config": CHEAP, "files": {"a.yml": CHEAP}}, "either `config` or `files`"),
        ({"files": {}}, "`files` is empty"),
        ({"config": [KEY]}, "`config` has to be a text or an object"),
        ({"files": {"a.yml": {"key": KEY}}}, "`files.a.yml`"),
        ({"config": CHEAP, "config_path": KEY}, "`config_path`"),
        ({"config": CHEAP, "framework": KEY}, "unknown framework"),
        ({"config": CHEAP, "framework": "\ud800"}, "framework"),
        ({"config": CHEAP, "framework": "dify"}, "no agent definition"),
        ({"config": BROKEN}, "cannot be parsed"),
        ({"config": ""}, "no agent definition"),
        ({"files": {"a.yml": CHEAP, ".lambdagentrc": "rulez: {}"}}, ".lambdagentrc:1"),
        ([], "a JSON object"),
    ],
)
@pytest.mark.parametrize("route", ["lint", "full"])
def test_bad_input_is_422_with_the_cause(client, route, body, cause):
    response = client.post(f"/api/v1/analyze/{route}", content=json.dumps(body), headers=JSON)
    assert response.status_code == 422
    assert cause in response.json()["detail"] and KEY not in response.text


@pytest.mark.parametrize("depth", [150, 900, 50_000])
def test_deep_nesting_is_refused(client, depth):
    body = '{"config": {"type": "simple", "model": ' + "[" * depth + "]" * depth + "}}"
    assert client.post(FULL, content=body, headers=JSON).status_code in (400, 422)


def test_a_body_that_is_not_json(client):
    assert "not valid JSON" in client.post(FULL, content="{", headers=JSON).json()["detail"]
    assert "Content-Type" in client.post(FULL, data={"config": CHEAP}).json()["detail"]
    assert client.post(FULL, content=b'"\xff"', headers=JSON).status_code == 400


@pytest.mark.parametrize("name", ["half \ud83d", "客服 🙂"])
def test_any_name_can_be_answered(client, name):
    body = json.dumps({"config": {**yaml.safe_load(CHEAP), "agentId": name}})
    response = client.post(FULL, content=body, headers=JSON)
    assert response.json()["cost"]["name"] == name.encode(errors="backslashreplace").decode()


def test_an_oversized_body_is_413_with_or_without_a_length(guarded):
    body = json.dumps({"config": CHEAP}).encode().ljust(MAX_BODY_BYTES)
    assert guarded.post(FULL, content=body, headers=JSON).status_code == 200
    for content in body + b" ", iter([body, b" "]):
        response = guarded.post(FULL, content=content, headers=JSON)
        assert response.status_code == 413 and "5,000,000 bytes" in response.json()["detail"]


@pytest.mark.parametrize("header", [b"", b"Bearer wrong", b"Basic let-me-in", b"Bearer \xe9"])
def test_the_token_is_checked_before_the_body(guarded, header):
    response = guarded.post(FULL, content="{", headers={**JSON, "Authorization": header})
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert guarded.get("/health", headers={"Authorization": header}).json()["status"] == "ok"


def test_clients_at_once_each_get_their_own_answer(guarded):
    def name(number):
        files = {f"crew{number}.py": CREW} if number % 2 else {f"crew{number}.yml": FAULTY}
        return guarded.post(FULL, json={"files": files}).json()["cost"]["pipelines"][0]["path"].split(".")[0]

    with ThreadPoolExecutor(50) as pool:
        assert list(pool.map(name, range(100))) == [f"crew{number}" for number in range(100)]


def test_the_default_address_is_loopback(command, monkeypatch):
    options = {}
    monkeypatch.delenv("LAMBDAGENT_API_TOKEN", raising=False)
    monkeypatch.setattr("uvicorn.run", lambda app, **given: options.update(given))
    assert command("serve") == (0, "", "") and options["host"] == "127.0.0.1"
    assert "set LAMBDAGENT_API_TOKEN" in command("serve", "--host", "0.0.0.0")[2]
    monkeypatch.setenv("LAMBDAGENT_API_TOKEN", "")
    code, _, errors = command("serve")
    assert code == 2 and "LAMBDAGENT_API_TOKEN is empty" in errors


def test_a_port_in_use_exits_with_2():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        words = ["-m", "lambdagent_lint", "serve", "--port", str(taken.getsockname()[1])]
        done = subprocess.run([sys.executable, *words], capture_output=True, text=True, timeout=120)
    assert done.returncode == 2 and "in use" in done.stderr


@pytest.mark.parametrize(("name", "module", "extra"), [("serve", "uvicorn", "server"), ("mcp", "mcp", "mcp")])
def test_a_missing_extra_prints_the_install_command(command, monkeypatch, name, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    code, _, errors = command(name)
    assert code == 2 and f'pip install "lambdagent-lint[{extra}]"' in errors
