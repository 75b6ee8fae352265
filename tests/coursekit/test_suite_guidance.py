"""What a suite can tell the report: that work is to do, or what to do about a failure."""

from coursekit.model.files import read_text, write

IMPORTS = "\nfrom coursekit.testing.checks import next_step, to_do\n"


def add_test(space, source):
    suite = max(space.load().stage("1").suite.glob("test_*.py"))
    write(suite, f"{read_text(suite)}{IMPORTS}\n@pytest.mark.task(1)\n{source}")


def test_work_that_is_to_do_gives_its_place_and_not_the_name_of_its_test(space):
    space.solve(1)
    add_test(space, 'def test_a_secret():\n    to_do("Add a cover.", "book.py", "Book")\n')
    said = space.course("check", 1).stdout
    assert "Next: edit stages/s01_book/book.py:9." in said
    assert "✗" not in said
    for each in (said, space.course("explain", 1).stdout):
        assert "Add a cover." in each
        assert "secret" not in each


def test_a_next_step_takes_the_place_of_a_guess_and_all_shows_every_step(space):
    space.solve(1)
    loop = "for n in range(30):\n        Book(f'Part {n}', Genre.ATLAS)"
    add_test(space, f'@next_step("predict.")\ndef test_parts():\n    {loop}\n    assert not n\n')
    said = space.course("check", 1).stdout
    assert said.endswith("Next: predict.\n")
    folded, whole = (space.course("explain", 1, *more).stdout for more in ([], ["--all"]))
    assert "book.py" not in said + folded
    assert "--all shows every step" in folded
    assert "'Part 15'" not in folded
    assert all(f"Book('Part {n}'" in whole for n in range(30))


def test_a_copy_without_the_hidden_tests_claims_only_those_that_it_ran(space, copy_of):
    space.solve(1)
    assert "Every graded test passes" in space.course("check", 1).stdout
    said = copy_of(2).solve(1).course("check", 1).stdout
    assert "Every test that you can run here passes" in said
