"""Marking a class: each file against its own problems, whatever goes wrong with any one of them."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from pathlib import PurePosixPath

from msgspec import Struct, field

from tracer.checking.identity import Register, display_name
from tracer.checking.marking import SCORE_DIGITS, Marker, Marking, tables_named
from tracer.checking.overrides import NO_RULINGS, Overrides, Rulings
from tracer.checking.reading import Submission, read_submission
from tracer.errors import TracerError
from tracer.files.rosters import Roster
from tracer.files.submissions import Upload
from tracer.maths.numbers import Rational, rounded
from tracer.problems.problem import Problem


class Assignment(Struct, frozen=True):
    """What was set. A lone problem is variant 0 of the question ""."""

    title: str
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


class Examiner:
    def __init__(
        self, assignment: Assignment, only: Collection[str] | None, overrides: Overrides, encoding: str | None = None
    ) -> None:
        self.assignment, self._overrides, self._encoding = assignment, overrides, encoding
        self.problems = {
            question: assignment.problem(assignment.variants[0], question) for question in assignment.questions
        }
        tables = tables_named(only, self.problems.values())
        self._marker = cache(lambda variant, question: Marker(assignment.problem(variant, question), tables))
        self._register = assignment.roster and Register(assignment.roster)
        self.unused_overrides = dict.fromkeys(overrides)
        for question in assignment.questions:  # a fault in the teacher's own problem must not be blamed on a paper
            self._marker(assignment.variants[0], question)
        self._refuse_bad_overrides()

    def max_score(self, question: str | None = None) -> Rational:
        problems = self.problems.values() if question is None else [self.problems[question]]
        return sum(rounded(problem.score, SCORE_DIGITS) for problem in problems)

    def _refuse_bad_overrides(self) -> None:
        for paper, questions in self._overrides.items():
            for question, rulings in questions.items():
                if question not in self.problems and (question or rulings.cells):
                    known = ", ".join(self.problems) if self.assignment.is_exam else "none"
                    raise TracerError(
                        f'overrides for "{paper}": "{question}" is no question; the questions are: {known}'
                    )
                most = self.max_score(question if question in self.problems else None)
                if rulings.score is not None and float(rulings.score) > most:
                    raise TracerError(f'overrides for "{paper}": the score is above the maximum, {float(most):g}')

    def grade(self, upload: Upload) -> Graded:
        submission, failure = Submission(), None
        try:
            submission = read_submission(upload.read(), upload.filename, self._encoding)
        except TracerError as error:
            failure = _cause(error, upload)
        return self.grade_submission(upload, submission, failure)

    def grade_submission(self, upload: Upload, submission: Submission, failure: str | None = None) -> Graded:
        paper = Graded(upload.origin, display_name(upload, submission), late=upload.late, failure=failure)
        paper.id = (upload.lms_id if upload.id_kind == "user" else None) or submission.id
        listed = None
        if self._register and self.assignment.roster and (seat := self._register.find(upload, submission)) is not None:
            student = self.assignment.roster.students[seat]
            paper.seat, paper.name, listed = seat, student.name, student.variant
        rulings = self.rulings_for(upload.origin, upload.filename, paper.name, paper.id)
        if failure is None:
            try:
                self._mark(paper, submission, listed, rulings)
            except TracerError as error:
                paper.failure, paper.markings = _cause(error, upload), {}
        if paper.failure or self.assignment.is_exam:
            paper.given_score = self.total_given(rulings)
        return paper

    def rulings_for(self, *names: str) -> dict[str, Rulings]:
        """The first section that has one of these names."""
        name = next((name for name in names if name in self._overrides), "")
        self.unused_overrides.pop(name, None)
        return self._overrides.get(name, {})

    @staticmethod
    def total_given(rulings: dict[str, Rulings]) -> Rational | None:
        score = rulings.get("", NO_RULINGS).score
        return None if score is None else rounded(score, SCORE_DIGITS)

    def _mark(self, paper: Graded, submission: Submission, listed: str | None, rulings: dict[str, Rulings]) -> None:
        questions, answers = self.assignment.questions, submission.questions
        if len(questions) == 1 and len(answers) == 1:  # then the question needs no name
            answers = dict(zip(questions, answers.values(), strict=True))
        if not any(question in answers for question in questions):
            raise TracerError(
                "it answers none of the questions" if self.assignment.is_exam else "it is an exam's paper"
            )
        variant = self._variant(paper, submission, listed) if self.assignment.is_exam else 0
        markers = {question: self._marker(variant, question) for question in questions}
        prints = {marker.fingerprint for marker in markers.values()}
        if submission.fingerprints and not paper.claimed and not prints & {*submission.fingerprints.values()}:
            raise TracerError("it is the worksheet of another problem")
        for question, marker in markers.items():
            paper.markings[question] = marker.mark(answers.get(question, {}), rulings.get(question, NO_RULINGS))

    def _variant(self, paper: Graded, submission: Submission, listed: str | None) -> int:
        """The roster decides, if it lists the student."""
        if self.assignment.roster and paper.seat is None:
            raise TracerError("no one student of the roster fits it, and the roster decides the variant")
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
                yield from (
                    str(v) for v in self.assignment.variants if self._marker(v, question).fingerprint == fingerprint
                )


def _cause(error: TracerError, upload: Upload) -> str:
    """The message without the file's name, which stands beside it."""
    message = str(error)
    for name in (upload.origin, upload.filename, PurePosixPath(upload.origin).name):
        _, found, after = message.partition(name)
        if found and after[:1] in ":,":
            return after[1:].strip()
    return message
