"""Whose paper it is."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import PurePosixPath

from tracer.checking.submission import Submission
from tracer.files.rosters import Student
from tracer.files.submissions import Upload


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold().replace("ё", "е"))


def _only(places: set[int]) -> int | None:
    return min(places) if len(places) == 1 else None


def display_name(upload: Upload, submission: Submission) -> str:
    return upload.student or submission.name or PurePosixPath(upload.filename).stem


class Register:
    """Finds a paper's student in a roster. What the LMS says goes before what the student typed."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._by_id: dict[str, set[int]] = {}
        self._by_name: dict[str, set[int]] = {}
        self._names = [set(_words(student.name)) for student in students]
        for place, student in enumerate(students):
            for text in student.ids:
                self._by_id.setdefault(text.casefold(), set()).add(place)
            words = _words(student.name)
            # Canvas joins the last name and the first with nothing between.
            for turn in range(len(words)):
                self._by_name.setdefault("".join(words[turn:] + words[:turn]), set()).add(place)

    def find(self, upload: Upload, submission: Submission) -> int | None:
        """The student's place in the roster, or None where nobody fits, or several do."""
        fitting: set[int] = set()
        for clue in self._clues(upload, submission) if self._names else ():
            fitting = (fitting & clue or fitting) if fitting else clue  # a later clue only narrows the choice
        return _only(fitting)

    def called(self, text: str) -> int | None:
        """The one student with this id or name."""
        return _only(self._with_id(text) or self._named(text))

    def _clues(self, upload: Upload, submission: Submission) -> list[set[int]]:
        """Whom each thing that is known of a paper fits, the surest first."""
        sender = [self._sender(upload), self._named(upload.student or "")]
        typed = [self._with_id(submission.id), self._named(submission.name)]
        if upload.student and not any(sender):  # a name alone, typed by a stranger, could take a classmate's row
            return [typed[0] & typed[1]]
        stem, folder = PurePosixPath(upload.filename).stem, PurePosixPath(upload.origin).parent.name
        in_stem = {place for word in re.split(r"[\s_-]+", stem) if len(word) > 2 for place in self._with_id(word)}
        by_file = [self._with_id(stem) or in_stem, self._named(re.sub(r"\d+", " ", stem)) or self._named(stem)]
        return [*sender, *typed, *by_file, self._named(folder)]

    def _sender(self, upload: Upload) -> set[int]:
        if upload.id_kind == "user":
            return self._with_id(upload.lms_id or "")
        # Only Moodle's grading worksheet has these ids, as "Participant 123".
        return self._with_id(f"participant {upload.lms_id}") | self._with_id(f"участник {upload.lms_id}")

    def _with_id(self, text: str) -> set[int]:
        return self._by_id.get(text.strip().casefold(), set())

    def _named(self, text: str) -> set[int]:
        """The same name in any order; else the names that hold all of its words, such as a lone surname."""
        words = _words(text)
        exact = self._by_name.get("".join(words), set())
        return exact or {place for place, name in enumerate(self._names) if words and name.issuperset(words)}
