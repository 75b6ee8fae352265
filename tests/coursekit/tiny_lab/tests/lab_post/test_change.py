import pytest

from stages.lab_post.post import price


@pytest.mark.task(3)
def test_a_zeppelin_costs_nine():
    assert price("zeppelin") == 9
