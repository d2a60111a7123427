from pathlib import Path

import pytest

from lambdagent_lint.testing import load_cases

CASES = load_cases(Path(__file__).parent)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_case(case):
    case.check()
