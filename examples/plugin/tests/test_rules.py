from pathlib import Path

import pytest

from lambdagent_lint.testing import load_cases


@pytest.mark.parametrize("case", load_cases(Path(__file__).parent / "cases"), ids=str)
def test_case(case):
    case.check()
