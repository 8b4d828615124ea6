"""Exact bounds on a rate. Their values are tested through the examples in their docstrings."""

import pytest

from kb.methods.rates import rate_interval, rate_upper


@pytest.mark.parametrize("bound", [rate_interval, rate_upper])
@pytest.mark.parametrize("level", [-0.9, 0, 1, 95])
def test_a_level_outside_0_to_1_is_refused(bound, level):
    with pytest.raises(ValueError, match="between 0 and 1"):
        bound(5, 10, level)
