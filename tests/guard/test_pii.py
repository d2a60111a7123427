import json

import pytest

from lambdagent_guard.runner.pii import PersonalDataFound, Screen, redact


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("EMAIL", "ada.l+work@mail.example.co.uk"),
        ("EMAIL", "o'neil@example.com"),
        ("EMAIL", "josé@exämple.de"),
        ("EMAIL", "4155550132@example.com"),
        ("PHONE", "415-555-0132"),
        ("PHONE", "(415) 555-0132"),
        ("PHONE", "1.415.555.0132"),
        ("PHONE", "+1 (415) 555-0132"),
        ("PHONE", "+14155550132"),
        ("PHONE", "+44 20 7946 0958"),
        ("PHONE", "020 7946 0958"),
        ("PHONE", "01 99 00 12 34"),
        ("CARD", "4111111111111111"),
        ("CARD", "4111-1111-1111-1111"),
        ("CARD", "3782 822463 10005"),
        ("SSN", "078-05-1120"),
        ("SSN", "078 05 1120"),
    ],
)
@pytest.mark.parametrize("around", ["{}", "See {}.", "<{}>", "2024 {}, then", "电话：{}。", "a\n{}\nb"])
def test_redacts(kind, text, around):
    before, after = around.format(text), around.format(f"[{kind}]")
    assert redact(before) == after
    assert json.loads(redact(json.dumps([before], ensure_ascii=False))) == [after]


@pytest.mark.parametrize(
    "value",
    [
        "2026-12-26T09:15:00.123+00:00",
        "3f2b8c1e-5a47-4009-9106-001234567890",
        "192.168.100.200",
        "4111 1111 1111 1112",
        "0.4111111111111111",
        "order 4155550132",
        "pkg@1.2.3 and @name",
        1766740000000,
        True,
        None,
    ],
)
def test_leaves_other_data_alone(value):
    assert redact(value) == value


def test_covers_keys_numbers_and_labelled_digits():
    data = {
        "a@example.com": 1,
        "b@example.com": [4111111111111111],
        "user_phone": 4155550132,
        "n": "SSN 078051120",
    }
    assert redact(data) == {"[EMAIL]": 1, "[EMAIL] 1": ["[CARD]"], "user_phone": "[PHONE]", "n": "SSN [SSN]"}
    assert redact(redact(data)) == redact(data)


def test_finds_a_number_in_coloured_output():
    assert redact("\x1b[1;32m415-555-0132\x1b[0m") == "\x1b[1;32m[PHONE]\x1b[0m"


def test_a_denial_names_the_kind_and_not_the_data():
    with pytest.raises(PersonalDataFound, match=r"^deny_on_pii: the input holds personal data \(EMAIL\)$"):
        Screen(["redact_pii", "deny_on_pii"])({"to": "ada@example.com"}, "the input")
