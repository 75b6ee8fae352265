import pytest

from stages.lab_trees.recent import Recent


def filled(limit, items):
    recent = Recent(limit)
    for item in items:
        recent.add(item)
    return recent


@pytest.mark.task(1)
@pytest.mark.parametrize("items", [["tea"], ["tea", "jam"], [10, 20, 10]])
def test_the_newest_item_comes_first(items):
    found, expected = list(filled(3, items)), items[::-1]
    assert found == expected, (
        f"After adding {items} to Recent(3), list(recent) was {found}. It should be {expected}."
    )


@pytest.mark.task(1)
@pytest.mark.parametrize(("limit", "kept"), [(1, [40]), (2, [40, 30]), (3, [40, 30, 20])])
def test_the_oldest_items_are_forgotten(limit, kept):
    items = [10, 20, 30, 40]
    found = list(filled(limit, items))
    assert found == kept, (
        f"After adding {items} to Recent({limit}), list(recent) was {found}. It should be {kept}."
    )


@pytest.mark.task(1)
@pytest.mark.parametrize(("items", "length"), [([], 0), ([10], 1), ([10, 20, 30], 2)])
def test_len_counts_the_items_that_are_kept(items, length):
    found = len(filled(2, items))
    assert found == length, (
        f"After adding {items} to Recent(2), len(recent) was {found}. It should be {length}."
    )


@pytest.mark.task(1)
def test_a_loop_does_not_use_up_the_items():
    recent = filled(2, ["tea"])
    found = [list(recent), list(recent)]
    assert found == [["tea"], ["tea"]], (
        f"After adding 'tea', two calls of list(recent) gave {found}. Both should give ['tea']."
    )


@pytest.mark.task(1)
def test_the_class_is_generic():
    Recent(2)
    variables = getattr(Recent, "__parameters__", ())
    assert len(variables) == 1, (
        "Recent[str] cannot be used. The class should inherit from Generic, with one type variable."
    )
