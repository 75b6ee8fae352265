import pytest

from stages.s04_desk.member import Member

from .helpers import atlas, desk_with_one_book


@pytest.mark.task(4)
def test_a_member_counts_new_books():
    member = Member("Reader 1")
    desk, _ = desk_with_one_book()
    member.watch(desk)
    desk.announce(atlas())
    assert member.heard == 1, f"heard was {member.heard!r}. It should be 1."
