"""The rate, failures and memory of `lambdagent serve` under 50 clients on loopback. It needs Linux.

Usage: python benchmarks/rest.py [SECONDS [WORKERS]]. Each request is a different small pipeline, sent to
`full`. It exits 1 below 200 requests a second, on any wrong answer, or if memory grows by more than 5%.
"""

import asyncio
import itertools
import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from statistics import quantiles

TARGET_RATE, MOST_GROWTH, CLIENTS, ROUNDS = 200, 0.05, 50, 4
CONFIG = """\
agentId: NAME
type: chain
model: {name: gpt-4o-mini, maxTokens: 500}
steps:
  - name: research
    type: react
    prompt: Find the facts about NAME.
    react: {maxSteps: 8}
    mcp: {localTools: [search]}
    outputType: Str
  - {name: write, prompt: Write them up., inputType: Str}
"""
NUMBERS = itertools.count()


async def client(port: int, until: float, latencies: list[float], failures: list[str]) -> None:
    """HTTP by hand, because a client library would take as much of the machine as the server does."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    while (start := time.monotonic()) < until:
        name = f"agent-{next(NUMBERS)}"
        body = json.dumps({"config": CONFIG.replace("NAME", name)})
        head = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        writer.write(f"POST /api/v1/analyze/full HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        reply = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(reply.partition(b"content-length:")[2].split()[0]))
        latencies.append(time.monotonic() - start)
        if reply.split()[1] != b"200" or json.loads(answer)["cost"]["name"] != name:
            failures.append(answer.decode())
    writer.close()


async def load(port: int, seconds: float) -> tuple[list[float], list[str]]:
    latencies: list[float] = []
    failures: list[str] = []
    clients = (client(port, time.monotonic() + seconds, latencies, failures) for _ in range(CLIENTS))
    failures += [repr(error) for error in await asyncio.gather(*clients, return_exceptions=True) if error]
    return latencies, failures


def usage(pid: int) -> tuple[float, float]:
    """The CPU seconds and resident megabytes of a process and its children."""
    cpu = pages = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        if pid in (int(path.parent.name), int(fields[1])):
            cpu, pages = cpu + int(fields[11]) + int(fields[12]), pages + int(fields[21])
    return cpu / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def measure(pid: int, port: int, seconds: float) -> int:
    deadline = time.monotonic() + 60
    while len(asyncio.run(load(port, 3))[0]) < 4 * CLIENTS:  # until the workers are up and warm
        if time.monotonic() > deadline:
            raise SystemExit("the server does not answer")
        time.sleep(0.5)
    asyncio.run(load(port, seconds / ROUNDS))
    (cpu, first), start, latencies, failures = usage(pid), time.monotonic(), [], []
    memory = [first]
    for _ in range(ROUNDS):
        times, failed = asyncio.run(load(port, seconds / ROUNDS))
        latencies += times
        failures += failed
        memory.append(usage(pid)[1])
    rate, cuts = len(latencies) / (time.monotonic() - start), quantiles(latencies, n=100)
    print(f"{len(latencies):,} requests, {len(failures)} failed", *failures[:1])
    print(f"{rate:.0f} a second; {len(latencies) / (usage(pid)[0] - cpu):.0f} a CPU second of the server")
    print(f"latency: median {cuts[49] * 1000:.0f} ms, 99th percentile {cuts[98] * 1000:.0f} ms")
    print("memory in MB:", *(f"{megabytes:.1f}" for megabytes in memory))
    return int(bool(failures) or rate < TARGET_RATE or memory[-1] > first * (1 + MOST_GROWTH))


def main(seconds: str = "20", workers: str = "2") -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "lambdagent_lint", "serve", "--port", str(port), "--workers", workers]
    env = {name: value for name, value in os.environ.items() if name != "LAMBDAGENT_API_TOKEN"}
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            return measure(server.pid, port, float(seconds))
        finally:
            server.terminate()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
