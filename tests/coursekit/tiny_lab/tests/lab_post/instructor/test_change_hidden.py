import pytest

from stages.lab_post.post import price


@pytest.mark.task(3)
def test_a_zeppelin_costs_more():
    assert price("zeppelin") > price("letter")
