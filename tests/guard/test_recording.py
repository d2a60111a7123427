import pytest

from lambdagent_guard.calls import Message, Reply, Request
from lambdagent_guard.runner.envelopes import plain
from lambdagent_guard.runner.job import Job
from lambdagent_guard.runner.pii import Screen
from lambdagent_guard.runner.recording import Player, Recorder, ReplayDiverged, read_recording
from lambdagent_lint import UsageError


def ask(text):
    return Request("gpt-4o", [Message("user", text)])


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "run.jsonl"
    recorder = Recorder(str(path), Job("agents:build"), Screen([]))
    recorder.open()
    for text in ("north", "south"):
        recorder.keep(ask(text), Reply(Message("assistant", text.upper()), (3, 1), dict))
    recorder.reached("result", {"n": 1})
    return path


def player(log):
    return Player(str(log), Screen([]))


def test_parallel_calls_may_come_in_another_order(log):
    replay = player(log)
    assert [replay.answer(ask(text)).message.text for text in ("south", "north")] == ["SOUTH", "NORTH"]
    replay.reached("result", {"n": 1})


def test_names_the_first_step_that_differs(log):
    replay = player(log)
    replay.answer(ask("north"))
    with pytest.raises(ReplayDiverged, match=r"step 2, .*messages\[0\].text` was 'south' and is now 'west'"):
        replay.answer(ask("west"))
    with pytest.raises(ReplayDiverged, match="step 2: the run has a result, and the recording a model call"):
        replay.reached("result", {"n": 1})
    replay.answer(ask("south"))
    with pytest.raises(ReplayDiverged, match=r"step 3, a result: `result.n` was 1 and is now 2"):
        replay.reached("result", {"n": 2})


def test_is_readable_wherever_a_kill_cuts_it(log):
    whole = log.read_bytes()
    for size in range(whole.index(b"\n") + 1, len(whole), 7):
        log.write_bytes(whole[:size])
        assert len(read_recording(str(log))[1]) == whole[: size + 1].count(b"\n") - 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "has version 2"),
        ('"kind": "model_call"', "kind", ":2: this line is damaged"),
        ('"reply"', '"replied"', ":2: this line is damaged"),
        ("lambdagent-recording", "diary", "is not a recording"),
    ],
)
def test_refuses_what_it_cannot_read(log, old, new, message):
    log.write_text(log.read_text().replace(old, new))
    with pytest.raises(UsageError, match=message):
        player(log)


def test_any_state_becomes_the_same_json_on_every_run():
    state = {1: {"b", "a"}, "x": (float("nan"), object())}
    state["self"] = state
    assert plain(state) == {"1": ["a", "b"], "x": ["nan", "<object>"], "self": "<cycle>"}
