import pytest

from lambdagent_guard.progress import Repeats, asks_to_end


@pytest.mark.parametrize(
    "text",
    [
        "TERMINATE",
        " terminate \n",
        "Done. TERMINATE",
        "Done.Terminate.",
        "All done TERMINATE",
        "Finished, terminate!",
        "Here it is.\n\n**TERMINATE**",
        "I could not find it. TERMINATE",
        "TERMINATE. Thanks for asking.",
        "T E R M I N A T E",
        "完成。TERMINATE",
        "Here is the list with all three items: TERMINATE",
    ],
)
def test_accepts_the_signal(text):
    assert asks_to_end(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "do not terminate yet",
        "Do not TERMINATE",
        "Don’t TERMINATE.",
        "Should I TERMINATE?",
        "When you are done, reply TERMINATE",
        "If it fails, terminate",
        "These programs terminate.",
        "The job was terminated",
        "EXTERMINATE",
        "Call process.terminate() to end it.",
        "Use this:\nprocess.terminate()\nand wait.",
        "Steps:\n- start\n- terminate\n- restart",
    ],
)
def test_ignores_a_mention(text):
    assert not asks_to_end(text)


def test_takes_another_word():
    assert asks_to_end("Good.  task   complete", "TASK COMPLETE")


@pytest.mark.parametrize(("steps", "count"), [("aaa", 3), ("ababa", 3), ("abacda", 2), ("abcde", 1)])
def test_counts_within_the_last_five_steps(steps, count):
    repeats = Repeats()
    assert [repeats.count("lane", step) for step in steps][-1] == count
    assert repeats.count("another lane", steps[-1]) == 1
