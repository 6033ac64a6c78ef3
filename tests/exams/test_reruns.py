"""What a second run keeps, refuses and renews."""

import shutil
from pathlib import Path

import pytest

import tracer
from tests.exams.setting import KMEANS, MAXIMIN, Course
from tests.students import Student
from tracer.errors import TracerError

ROSTER = "Name,ID\nAnn Ash,007\nBob Birch,12\nCy Cedar,13\n"


def seats(manifest):
    return [(seat.student.name, seat.variant) for seat in manifest.seats]


def test_more_students_and_questions_leave_the_stored_problems(course, tmp_path_factory):
    course.write().make()
    before = course.files("problems")
    course.write(KMEANS, MAXIMIN, variants=5).make()
    assert before.items() < course.files("problems").items()
    at_once = Course(tmp_path_factory.mktemp("at-once"))
    at_once.write(KMEANS, MAXIMIN, variants=5).make()
    assert course.files() == at_once.files()


def test_a_problem_edited_by_hand_stays_and_is_printed(course):
    course.write().make()
    course.path(2).write_text('method = "kmeans"\nk = 2\npoints = [[0, 0], [1, 0], [4321, 0]]\n')
    course.make()
    assert "4321" in course.text("handout/papers.txt")


@pytest.mark.parametrize(
    ("question", "keys", "named"),
    [
        (KMEANS, {"seed": 1}, "`seed`"),
        (KMEANS | {"metric": "manhattan"}, {}, "`metric`"),
        (KMEANS | {"random": {"objects": 7}}, {}, "`random`"),
    ],
)
def test_a_change_needs_redraw_which_keeps_copies(course, question, keys, named):
    course.write().make()
    before, problems = course.files(), course.files("problems")
    course.write(question, variants=2, **keys)
    with pytest.raises(TracerError, match=f"q1: {named} has changed.*--redraw"):
        course.make()
    assert course.files() == before
    course.make(redraw=True)
    assert course.files("replaced/1/problems") == problems
    assert all(course.files("problems")[name] != old for name, old in problems.items())


def test_redraw_leaves_unchanged_questions_and_a_removed_one_is_still_guarded(course):
    first, second = KMEANS | {"id": "a"}, MAXIMIN | {"id": "b"}
    course.write(first, second).make()
    before = course.files("problems")
    course.write(first).make(redraw=True)
    assert course.files("problems") == before
    with pytest.raises(TracerError, match="`start` has changed"):
        course.write(first, second | {"start": 2}).make()


def test_a_lost_problem_is_not_drawn_again_silently(course):
    course.write().make()
    course.path(2).unlink()
    with pytest.raises(TracerError, match=r"2-q1\.toml is missing"):
        course.make()
    course.make(redraw=True)
    assert course.path(2).exists()


def test_score_and_weights_carry_over(course):
    course.write(KMEANS | {"title": "Old"}).make()
    points = course.problem(2)["points"]
    course.write(KMEANS | {"score": 2.5, "weights": {"d": 3}}).make()
    assert course.problem(2) == {"method": "kmeans", "k": 2, "points": points, "score": 2.5, "weights": {"d": 3}}
    assert "(2.5 points)" in course.text("handout/papers.txt")


def test_fixed_data_is_stored_whole_and_guarded(course):
    data = course.home / "points.csv"
    data.write_text("name,x,y,kind\nA,0.5,1,a\nB,1/3,2,a\nC,4,4,b\n")
    course.write({"method": "criterion", "data": "points.csv", "labels": "kind"}, seed=None).make()
    stored = course.problem(3)
    assert stored["points"] == [[0.5, 1], ["1/3", 2], [4, 4]]
    assert (stored["names"], stored["labels"]) == (["A", "B", "C"], ["a", "a", "b"])
    data.write_text(data.read_text().replace("4,4", "4,5"))
    with pytest.raises(TracerError, match="`points` has changed"):
        course.make()


@pytest.mark.parametrize(
    ("roster", "expected"),
    [
        ("Cy Cedar,13\nAnn Ash,007\nBob Birch,12", [("Cy Cedar", 3), ("Ann Ash", 1), ("Bob Birch", 2)]),
        ("Ann Oak,007\nBob Birch,12", [("Ann Oak", 1), ("Bob Birch", 2)]),
        ("Di Dale,14\nCy Cedar,13", [("Di Dale", 4), ("Cy Cedar", 3)]),
        ("Ann Ash,7\nAnn Ash,007", [("Ann Ash", 4), ("Ann Ash", 1)]),
        ("Bob Birch,\nCy Cedar,13", [("Bob Birch", 2), ("Cy Cedar", 3)]),
    ],
    ids=["reordered", "renamed", "replaced", "namesake", "id-dropped"],
)
def test_students_keep_their_variants(course, roster, expected):
    course.write(roster=ROSTER).make()
    assert seats(course.write(roster=f"Name,ID\n{roster}\n").make()) == expected


def test_a_student_who_left_can_come_back(course):
    course.write(roster=ROSTER).make()
    course.write(KMEANS, MAXIMIN, roster="Name,ID\nCy Cedar,13\n").make()
    assert course.path(1, "q2").exists()  # the checker may look for any variant that was issued
    assert "Ann" not in course.text("handout/papers.txt")
    assert seats(course.write(KMEANS, MAXIMIN, roster=ROSTER).make())[0] == ("Ann Ash", 1)
    assert "Ann Ash,007,1" in course.text("key/students.csv")


def test_namesakes_without_ids_get_a_variant_and_a_workbook_each(course):
    for _ in range(2):
        assert seats(course.write(roster="Name\nLi Wei\nLi Wei\n").make("xlsx")) == [("Li Wei", 1), ("Li Wei", 2)]
    assert sorted(course.files("handout")) == ["1-Li_Wei.xlsx", "2-Li_Wei.xlsx"]


def test_few_variants_go_round(course):
    manifest = course.write(roster=ROSTER + "Di Dale,14\nEd Elm,15\n", variants=2).make()
    assert [seat.variant for seat in manifest.seats] == [1, 2, 1, 2, 1]


def test_a_variant_column_decides_and_is_guarded(course):
    assert seats(course.write(roster="Name,Variant\nAnn,3\nBob,\nCy,3\n").make()) == [("Ann", 3), ("Bob", 1), ("Cy", 3)]
    course.write(roster="Name,Variant\nAnn,2\n")
    with pytest.raises(TracerError, match="Ann variant 2, but variant 3 may have been handed out"):
        course.make()
    assert seats(course.make(redraw=True)) == [("Ann", 2)]


def test_no_printout_goes_stale_and_no_file_of_the_teachers_is_lost(course):
    course.write(roster=ROSTER, title="Old").make(["md", "xlsx"], solutions=True)
    own = {"handout/notes.txt": b"mine", "key/keys.txt": b"in the way", "handout/papers.md": b"edited"}
    own["handout/2-Bob_Birch.xlsx"] = b"edited, and now stale"
    for name, content in own.items():
        (course.folder / name).write_bytes(content)
    course.write(roster="Name,ID\nAnn Ash,007\n", title="New").make("text")
    assert sorted(course.files("handout")) == ["1-Ann_Ash.xlsx", "notes.txt", "papers.md", "papers.txt"]
    assert course.files("replaced/1") | {"handout/notes.txt": course.files()["handout/notes.txt"]} == own
    assert all("New" in course.text(name) for name in ("handout/papers.md", "key/keys.md", "key/solutions.md"))
    course.make()
    assert not (course.folder / "replaced" / "2").exists()


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(28, "No space left on device")])
@pytest.mark.parametrize("earlier", [False, True])
def test_a_run_that_is_cut_short_changes_nothing(course, monkeypatch, fault, earlier):
    if earlier:
        course.write().make()
    before, write, written = course.files(), Path.write_bytes, []

    def failing(path, content):
        if len(written) == 4:
            raise fault
        written.append(write(path, content))

    course.write(KMEANS, MAXIMIN, variants=4)
    monkeypatch.setattr(Path, "write_bytes", failing)
    with pytest.raises((KeyboardInterrupt, TracerError)):
        course.make()
    assert (course.files(), course.folder.exists()) == (before, earlier)


def test_a_folder_of_format_1_is_still_checked_and_extended(course):
    """Never regenerate this fixture: teachers hold folders like it."""
    shutil.copytree(Path(__file__).parent / "format-1", course.home, dirs_exist_ok=True)
    before = course.files("problems")
    paper = {"name": "Ann Ash", "id": "007", **Student(course.path(1)).paper}
    assert tracer.check(course.folder, paper).score == 5
    with (course.home / "roster.csv").open("a") as roster:
        roster.write("Bob Birch,12\nCy Cedar,13\n")
    assert seats(course.make()) == [("Ann Ash", 1), ("Bob Birch", 2), ("Cy Cedar", 3)]
    assert before.items() < course.files("problems").items()


@pytest.mark.parametrize(("text", "message"), [('{"format": 2}', "later release"), ('{"format": 1, ', "damaged")])
def test_an_unreadable_manifest_is_not_replaced(course, text, message):
    course.write().make()
    (course.folder / "exam.json").write_text(text)
    with pytest.raises(TracerError, match=message):
        course.make()
