"""The site's name and the top of each stage's page follow the course's settings."""

from coursekit.model.files import read_text, write
from coursestaff.authoring.build import build, changes
from coursestaff.authoring.pages import headed, named


def test_the_title_names_the_site(instructor):
    instructor.configure(title="CS 102: Objects")
    course, line = instructor.load(), 'site_name: "CS 102: Objects"\n'
    build(course)
    assert line in read_text(course.root / "mkdocs.yml")


def test_a_title_stays_text():
    config = named("site_name: Old\nnav:\n", 'É <b> & "q" \\1')
    assert config == 'site_name: "É &lt;b&gt; &amp; \\"q\\" \\\\1"\nnav:\n'


def test_a_page_says_that_its_stage_is_given_for_as_long_as_it_is(instructor):
    page = instructor.load().stage("2").page
    before = read_text(page)
    instructor.configure(skip=["s02_shelf"])
    build(instructor.load())
    assert read_text(page).startswith('# Stage 2: Shelf\n\n!!! info "This stage is given"\n')
    assert not changes(instructor.load())
    instructor.configure(skip=[])
    build(instructor.load())
    assert read_text(page) == before


def test_a_heading_follows_the_stages_title(instructor):
    stage = instructor.load().stage("2")
    settings, before = stage.suite / "stage.toml", read_text(stage.page)
    write(settings, read_text(settings).replace('title = "Shelf"', 'title = "Bookcase"', 1))
    build(instructor.load())
    assert read_text(stage.page) == before.replace("# Stage 2: Shelf", "# Stage 2: Bookcase", 1)


def test_an_authors_own_heading_is_kept(tiny):
    page = "---\ntags: [wood]\n---\n\n# Homework B\n\n```py\n# Stage 1: a comment\n```\n"
    assert headed(page, tiny.stage("2"), skipped=False) == page
