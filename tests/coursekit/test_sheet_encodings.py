"""Excel saves CSV in the computer's own code page, and does not say which."""

import pytest

from .test_class_policy import Office, graded

GRADEBOOK = """Student;ID;SIS Login ID;Section;Задание 1 (9)
    Points Possible;;;;100
Образцов, Иван;1;s1;Первая группа;
Примерова, Анна;2;s2;Первая группа;
"""
ROSTER = "student;partner\nИван Образцов;Анна Примерова\nАнна Примерова;\n"
ADJUST = "student;points;comment\nАнна Примерова;-2,5;Работа сдана без тестов\n"


def from_excel(office, name, text, encoding="cp1251"):
    return office.file(name, text.replace("\n", "\r\n").encode(encoding))


def test_cyrillic_sheets_are_read_and_their_names_are_uploaded_whole(tiny, tmp_path):
    settle = Office(tiny, tmp_path)
    totals = settle(
        [graded("образцовиван", 80, lms="canvas", lms_id="1")],
        gradebook=from_excel(settle, "export.csv", GRADEBOOK),
        roster=from_excel(settle, "roster.csv", ROSTER),
        adjust=[from_excel(settle, "adjust.csv", ADJUST)],
    )
    assert totals == {"образцовиван (1)": 80, "примероваанна (2)": 77.5}
    assert "Работа сдана без тестов" in settle.rows["примероваанна (2)"]["notes"]
    upload = (settle.out / "gradebook.csv").read_text("utf-8").splitlines()
    assert upload[0].endswith("Задание 1 (9)")
    assert upload[2:] == [
        '"Образцов, Иван","1","s1","Первая группа",80',
        '"Примерова, Анна","2","s2","Первая группа",77.5',
    ]


@pytest.mark.parametrize("read_as", ["cp1252", "iso8859-4", "cp1251"])
def test_a_misread_name_costs_nobody_with_an_id_or_a_login_their_grade(tiny, tmp_path, read_as):
    settle, name = Office(tiny, tmp_path), "José Núñez".encode("cp1252").decode(read_as)
    totals = settle(
        [graded("núñezjosé", 80, lms="canvas", lms_id="1")],
        gradebook=f"Student,ID,SIS Login ID,A (9)\nPoints Possible,,,100\n{name},1,jn,\n",
        roster=f"student,login\n{name},jn\n",
        adjust="student,points\njn,5\n",
    )
    assert totals == {"núñezjosé (1)": 85}
    assert (settle.out / "gradebook.csv").read_text("utf-8").endswith('"1","jn","",85\n')
