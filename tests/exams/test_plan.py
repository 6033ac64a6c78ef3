"""A bad exam file gets one message, with the file, the place and the cause."""

import pytest

from tests.exams.setting import KMEANS, MAXIMIN
from tracer.errors import TracerError


def drawn(question=KMEANS, **random):
    return [question | {"random": {"objects": 6, **random}}]


@pytest.mark.parametrize(
    ("questions", "keys", "message"),
    [
        ([], {"variants": None}, "`variants`, or a `roster`"),
        ([], {"variants": 0}, "`variants`"),
        ([], {"seed": None}, "give a `seed`"),
        ([], {"varients": 3}, "varients.*variants"),
        ([], {"roster": "Name,Variant\nAnn,B\n"}, 'Ann the variant "B"'),
        ([{"method": "kmeans", "k": 2}], {}, "question 1: give either `random`"),
        ([KMEANS | {"points": [1, 2]}], {}, "question 1: give either `random`"),
        ([KMEANS | {"random": True}], {}, "needs the number of objects"),
        ([{"random": {"objects": 3}}], {}, "q1: `method` is missing"),
        ([KMEANS, MAXIMIN | {"metrik": "manhattan"}], {}, "q2: .*metrik.*metric"),
        ([{"method": "kmeans", "random": {"objects": 6}}], {}, "q1: kmeans needs `k`"),
        ([KMEANS | {"id": "../a"}], {}, "`id`.*file names"),
        ([KMEANS | {"id": "Q2"}, MAXIMIN], {}, "question 2: another question has the `id`"),
        ([{"method": "measures", "data": "absent.csv"}], {}, r"q1: .*absent\.csv"),
        ([{"method": "measures", "metric": "cosine", "points": [[0, 0], [1, 2]]}], {}, "q1: .*zero"),
        (drawn(round=3), {}, "round.*rounds"),
        (drawn(range=[5, 5]), {}, "`range`.*below the second"),
        (drawn(range=[0, 1]), {}, "too narrow for 6 distinct points"),
        (drawn(classes=7), {}, "`random.classes` is above"),
        (drawn(matrix=True), {}, "kmeans needs points"),
        (drawn(MAXIMIN, centers="whole"), {}, "maximin takes none"),
        (drawn(KMEANS | {"scale": "zscore"}, centers="whole"), {}, "does not go with `scale`"),
    ],
)
def test_refusal(course, questions, keys, message):
    with pytest.raises(TracerError, match=message) as refusal:
        course.write(*questions, **keys).make()
    text = str(refusal.value)
    assert text.startswith(str(course.file))
    assert text.count(course.file.name) == 1
    assert "\n" not in text
    assert not course.folder.exists()


def test_no_questions(course):
    course.file.write_text("variants = 2\n[question]\nmethod = 'kmeans'\n")
    with pytest.raises(TracerError, match=r"each under \[\[question\]\]"):
        course.make()
