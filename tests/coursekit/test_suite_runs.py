"""The shortcuts that a run takes, which a suite must not be able to tell from plain pytest."""

from coursekit.model import workspace
from coursekit.run.job import Job
from coursekit.run.supervisor import supervise

PARAMETERS = """
@pytest.fixture
def doubled(request):
    return 2 * request.param

@pytest.fixture(params=[5])
def tripled(request):
    return 3 * request.param

@pytest.fixture
def replaced():
    return "the fixture's"

@pytest.fixture
def next_one(plain):
    return plain + 1

@pytest.mark.task(1)
@pytest.mark.parametrize(("plain", "doubled"), [(1, 10), (2, 20)], indirect=["doubled"])
@pytest.mark.parametrize("replaced", ["the case's"])
def test_parameters(plain, doubled, tripled, replaced, next_one):
    assert (doubled, tripled, replaced, next_one) == (20 * plain, 15, "the case's", plain + 1)
    assert plain == 1, "Only the second case fails."
"""


def test_every_kind_of_parameter_reaches_its_case(space):
    space.solve(1).append("tests/s01_book/test_book.py", PARAMETERS)
    course = space.load()
    stage = course.stage("1")
    run = supervise(Job(course, stage, workspace.student_sources(course), diagnoses=1))
    results = [each for each in run.complete() if "test_parameters" in each.id]
    assert [(each.status, each.message) for each in results] == [
        ("passed", ""),
        ("failed", "Only the second case fails."),
    ]
