import pytest

from tracer.errors import TracerError
from tracer.files.rosters import Student, read_roster


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Ann Lee\nBo Li\n\nAnn Lee", [("Ann Lee", ()), ("Bo Li", ()), ("Ann Lee", ())]),
        ("Lee, Ann\nLi, Bo", [("Lee Ann", ()), ("Li Bo", ())]),
        ("Name\nLee, Ann\nLi, Bo", [("Lee, Ann", ()), ("Li, Bo", ())]),
        ("1. Иванов Иван\n2. Ли Анна", [("Иванов Иван", ()), ("Ли Анна", ())]),
        ("007,Ann Lee\n012,Bo Li", [("Ann Lee", ("007",)), ("Bo Li", ("012",))]),
        ("Группа 101\n№;Фамилия;Имя;Отчество\n1;Ли;Анна;Ивановна\n;Итого;;", [("Ли Анна Ивановна", ())]),
        ("学号,名,姓,成绩\n007,伟,张,90", [("张伟", ("007",))]),
        ("First name,Last name,ID number,Email address,Quiz\nAnn,Lee,007,a@b.c,-", [("Ann Lee", ("007", "a@b.c"))]),
    ],
)
def test_names_and_ids(saved, text, students):
    assert [(student.name, student.ids) for student in read_roster(saved(text)).students] == students


def test_a_canvas_export_keeps_only_its_identifying_columns(saved):
    roster = read_roster(
        saved(
            "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12),Final Score\n,,,,,Manual Posting,\n"
            '    Points Possible,,,,,10,(read only)\n"Lee, Ann",5,007,ann,A,9,90\n"Student, Test",6,,abc,A,,\n'
        )
    )
    assert roster.header == ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
    assert roster.students == (Student("Lee, Ann", ("5", "007", "ann"), ("Lee, Ann", "5", "007", "ann", "A")),)
    assert roster.points_row


def test_numbers_of_a_workbook_are_text(saved, workbook):
    path = saved(workbook(a={"B2": ["ФИО", "ID", "Вариант"], "B3": ["Ли Анна", 20270001, 3]}), "a.xlsx")
    assert read_roster(path).students == (Student("Ли Анна", ("20270001",), ("Ли Анна", "20270001", "3"), "3"),)


@pytest.mark.parametrize(("text", "message"), [("", "no students"), ("Name", "no students"), ("Ann,2\nBo,2", "header")])
def test_refusals(saved, text, message):
    with pytest.raises(TracerError, match=message):
        read_roster(saved(text))
