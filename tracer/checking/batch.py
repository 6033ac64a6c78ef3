"""Marking a class: each file against its own problems, whatever goes wrong with any one of them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from pathlib import PurePosixPath

from msgspec import Struct, field

from tracer.checking.identity import Register, display_name
from tracer.checking.marker import Marker, tables_named
from tracer.checking.marking import SCORE_DIGITS, Marking
from tracer.checking.overrides import Section, cell_key
from tracer.checking.paper import one_line
from tracer.checking.reading import read_submission
from tracer.checking.submission import Submission
from tracer.errors import TracerError
from tracer.files.rosters import Roster, Student
from tracer.files.submissions import Upload
from tracer.maths.numbers import Rational, rounded
from tracer.problems.problem import Language, Problem


class Assignment(Struct, frozen=True):
    """What was set. A lone problem is variant 0 of the question ""."""

    title: str
    language: Language
    questions: tuple[str, ...]
    variants: tuple[int, ...]
    problem: Callable[[int, str], Problem]
    roster: Roster | None = None

    @property
    def is_exam(self) -> bool:
        return self.questions != ("",)


class Graded(Struct):
    """One file. With a `failure` it has no grade, unless the teacher has given one."""

    origin: str
    name: str
    id: str = ""
    seat: int | None = None  # the student's place in the roster
    variant: int | None = None
    claimed: str | None = None  # another variant that the paper says it is
    late: bool = False
    failure: str | None = None
    markings: dict[str, Marking] = field(default_factory=dict)
    given_score: Rational | None = None

    @property
    def score(self) -> Rational | None:
        if self.given_score is not None or self.failure:
            return self.given_score
        return sum(marking.score for marking in self.markings.values())

    @property
    def review(self) -> list[tuple[str, str]]:
        """Each unreadable cell's key in the overrides file, and what it says."""
        return [
            (cell_key(question, step.round, step.table, mark.place), mark.text)
            for question, marking in self.markings.items()
            for step, mark in marking.review
        ]


class Examiner:
    def __init__(
        self,
        assignment: Assignment,
        only: Collection[str] | None,
        overrides: Mapping[str, Section],
        encoding: str | None = None,
    ) -> None:
        self.assignment, self._overrides, self._encoding = assignment, overrides, encoding
        first = assignment.variants[0]
        self.problems = {question: assignment.problem(first, question) for question in assignment.questions}
        tables = tables_named(only, self.problems.values())
        self._marker = cache(lambda variant, question: Marker(assignment.problem(variant, question), tables))
        self._students = assignment.roster.students if assignment.roster else ()
        self._register = Register(self._students)
        self._users: dict[str, object] = {}  # whom each section of the overrides was applied to
        for question in assignment.questions:  # a fault in the teacher's own files must not be blamed on a paper
            self._marker(first, question)
        for name, section in overrides.items():
            self._refuse_bad(section, f'overrides for "{name}"')

    def max_score(self, question: str = "") -> Rational:
        problems = [self.problems[question]] if question else self.problems.values()
        return sum(rounded(problem.score, SCORE_DIGITS) for problem in problems)

    @property
    def unused_overrides(self) -> list[str]:
        return [name for name in self._overrides if name not in self._users]

    def _refuse_bad(self, section: Section, place: str) -> None:
        if section.student is not None and self._register.called(section.student) is None:
            raise TracerError(f'{place}: no one student of the roster has the id or the name "{section.student}"')
        for question, rulings in section.questions.items():
            if question not in self.problems and (question or rulings.cells):
                known = ", ".join(self.problems) if self.assignment.is_exam else "none"
                raise TracerError(f'{place}: "{question}" is no question; the questions are: {known}')
            if rulings.score is not None and float(rulings.score) > float(most := self.max_score(question)):
                raise TracerError(f"{place}: the score is above the maximum, {float(most):g}")

    def grade(self, upload: Upload, submission: Submission | None = None) -> Graded:
        """The upload is read, unless its `submission` is given."""
        failure = None
        try:
            submission = submission or read_submission(upload.read(), upload.filename, self._encoding)
        except Exception as error:  # whatever one file does, the others are still marked
            submission, failure = Submission(), _cause(error, upload)
        paper = self._identify(upload, submission)
        own = [*self._students[paper.seat].ids, paper.name] if paper.seat is not None else [paper.id, paper.name]
        section = self._section(
            [upload.origin, upload.filename, *own], paper.origin if paper.seat is None else paper.seat
        )
        try:
            paper.markings = {} if failure else self._markings(paper, submission, section)
        except Exception as error:
            failure = _cause(error, upload)
        paper.failure = failure
        if failure or self.assignment.is_exam:
            paper.given_score = _score(section)
        return paper

    def score_without_paper(self, student: Student, seat: int) -> Rational | None:
        return _score(self._section([*student.ids, student.name], seat))

    def _identify(self, upload: Upload, submission: Submission) -> Graded:
        told = self._overrides.get(upload.origin, self._overrides.get(upload.filename, Section())).student
        seat = self._register.find(upload, submission) if told is None else self._register.called(told)
        if seat is None:
            name, number = display_name(upload, submission), submission.id
        else:
            name, number = self._students[seat].name, next(iter(self._students[seat].ids), "")
        if upload.id_kind == "user" and seat is None:
            number = upload.lms_id or number
        return Graded(upload.origin, name, number, seat, late=upload.late)

    def _section(self, names: list[str], user: object) -> Section:
        """The first section of the overrides that has one of these names."""
        name = next((name for name in names if name and name in self._overrides), None)
        if name is not None and self._users.setdefault(name, user) != user:
            raise TracerError(f'overrides for "{name}": this fits several students; name the file in full, or an id')
        return Section() if name is None else self._overrides[name]

    def _markings(self, paper: Graded, submission: Submission, section: Section) -> dict[str, Marking]:
        questions, answers, is_exam = self.assignment.questions, submission.questions, self.assignment.is_exam
        if len(questions) == 1 and len(answers) == 1:  # then the question needs no name
            answers = dict(zip(questions, answers.values(), strict=True))
        if not any(question in answers for question in questions):
            raise TracerError("it answers none of the questions" if is_exam else "it is an exam's paper")
        variant = self._variant(paper, submission) if is_exam else 0
        markers = {question: self._marker(variant, question) for question in questions}
        prints = {marker.fingerprint for marker in markers.values()}
        if submission.fingerprints and not paper.claimed and prints.isdisjoint(submission.fingerprints.values()):
            raise TracerError("it is the worksheet of another problem")
        return {
            name: marker.mark(answers.get(name, {}), section.questions.get(name)) for name, marker in markers.items()
        }

    def _variant(self, paper: Graded, submission: Submission) -> int:
        """The roster decides, if there is one."""
        if self._students and paper.seat is None:
            raise TracerError("no one student of the roster fits it, and the roster decides the variant")
        listed = None if paper.seat is None else self._students[paper.seat].variant
        number = (listed or submission.variant or "").lstrip("0")
        if not number.isdecimal() or int(number) not in self.assignment.variants:
            raise TracerError(f"this exam has no variant {number}" if number else "it does not say which variant it is")
        paper.variant = int(number)
        claims = [submission.variant, *self._variants_of(submission, paper.variant)]
        paper.claimed = next((claim for claim in claims if claim and claim.lstrip("0") != number), None)
        return paper.variant

    def _variants_of(self, submission: Submission, own: int) -> Iterator[str]:
        """The variants whose data the worksheet was made for, where that is not the student's own."""
        for question, fingerprint in submission.fingerprints.items():
            if question in self.problems and self._marker(own, question).fingerprint != fingerprint:
                variants = self.assignment.variants
                yield from (str(each) for each in variants if self._marker(each, question).fingerprint == fingerprint)


def _score(section: Section) -> Rational | None:
    return None if section.score is None else rounded(section.score, SCORE_DIGITS)


def _cause(error: Exception, upload: Upload) -> str:
    """The message without the file's name, which stands beside it."""
    if not isinstance(error, TracerError):
        return f"tracer failed on it, which is a bug: {one_line(repr(error))}"
    for name in filter(None, (upload.origin, upload.filename, PurePosixPath(upload.origin).name)):
        _, found, after = str(error).partition(name)
        if found and after[:1] in (":", ","):
            return after[1:].strip()
    return str(error)
