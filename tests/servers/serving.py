"""Runs the real `lambdagent serve` on a free loopback port."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx


@contextmanager
def served(*arguments, token=None):
    """Gives the server's process and a client for it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = {name: value for name, value in os.environ.items() if name != "LAMBDAGENT_API_TOKEN"}
    process = subprocess.Popen(
        [sys.executable, "-m", "lambdagent_lint", "serve", "--port", str(port), *arguments],
        env=env | ({"LAMBDAGENT_API_TOKEN": token} if token else {}),
        stdout=subprocess.DEVNULL,
    )
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client:
            deadline = time.monotonic() + 120
            while not _is_up(client):
                assert process.poll() is None and time.monotonic() < deadline, "the server did not start"
                time.sleep(0.1)
            yield process, client
    finally:
        process.terminate()
        process.wait()


def _is_up(client):
    try:
        return client.get("/health").is_success
    except httpx.TransportError:
        return False
