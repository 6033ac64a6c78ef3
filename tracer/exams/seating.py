"""Who gets which variant. A student who has one keeps it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count

from tracer import limits
from tracer.errors import TracerError
from tracer.exams.folder import Seat
from tracer.exams.plan import Plan
from tracer.files.rosters import Student

Seats = tuple[Seat, ...]

_SIGNS: tuple[Callable[[Student], Iterable[Hashable]], ...] = (
    lambda student: [(student.name, student.ids)],
    lambda student: student.ids,
    lambda student: [student.name],
)
"""What a student is known again by, the surest first."""


def seat(plan: Plan, earlier: Seats, reseat: bool) -> tuple[Seats, Seats]:
    """The seats now, and the earlier ones that are no longer listed."""
    if plan.roster is None:
        seats = tuple(Seat(variant) for variant in range(1, (plan.variants or 0) + 1))
        return seats, tuple(each for each in earlier if each.student or each.variant > len(seats))
    students = plan.roster.students
    if len(students) > limits.VARIANTS:
        raise TracerError(f"the roster has more than {limits.VARIANTS:,} students")
    variants, former = _recognise(students, earlier)
    for place, student in enumerate(students):
        if student.variant:
            variants[place] = _listed_variant(student, None if reseat else variants.get(place))
    vacant = _vacant([*variants.values(), *(each.variant for each in former)], plan.variants)
    return tuple(Seat(variants.get(place) or next(vacant), each) for place, each in enumerate(students)), former


def _recognise(students: tuple[Student, ...], earlier: Seats) -> tuple[dict[int, int], Seats]:
    """The variants of the students who were listed before, by their place now; and the seats of those who left."""
    unclaimed = {number: each.student for number, each in enumerate(earlier) if each.student}
    variants: dict[int, int] = {}
    for signs in _SIGNS:
        bearers = defaultdict(list)
        for number, student in unclaimed.items():
            for sign in signs(student):
                bearers[sign].append(number)
        for place, student in enumerate(students):
            for number in (number for sign in signs(student) for number in bearers[sign]):
                if place not in variants and number in unclaimed and _ids_agree(student, unclaimed[number]):
                    variants[place] = earlier[number].variant
                    del unclaimed[number]
    return variants, tuple(earlier[number] for number in unclaimed)


def _ids_agree(student: Student, other: Student) -> bool:
    return not student.ids or not other.ids or not set(student.ids).isdisjoint(other.ids)


def _listed_variant(student: Student, issued: int | None) -> int:
    text = student.variant or ""
    if not text.isdecimal() or len(text) > 9 or not 1 <= int(text) <= limits.VARIANTS:
        raise TracerError(f'the roster gives {student.name} the variant "{text}"; variants are numbered from 1')
    if issued not in (None, int(text)):
        raise TracerError(
            f"the roster gives {student.name} variant {text}, but variant {issued} may have been handed out. "
            "Undo the change, or confirm it with --redraw"
        )
    return int(text)


def _vacant(taken: list[int], most: int | None) -> Iterator[int]:
    """The variants that nobody has had; where their number is limited, then the least shared ones."""
    shares = Counter(taken)
    for level in count():
        yield from (variant for variant in (range(1, most + 1) if most else count(1)) if shares[variant] <= level)
