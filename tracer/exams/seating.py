"""Who gets which variant. A student who has one keeps it."""

from collections import Counter
from itertools import count

from tracer import limits
from tracer.errors import TracerError
from tracer.exams.folder import Seat
from tracer.exams.plan import Plan
from tracer.files.rosters import Student


def seat(plan: Plan, earlier: tuple[Seat, ...]) -> tuple[tuple[Seat, ...], tuple[Seat, ...]]:
    """The seats now, and the earlier ones that are no longer listed."""
    if plan.roster is None:
        seats = tuple(Seat(variant) for variant in range(1, (plan.variants or 0) + 1))
        return seats, tuple(each for each in earlier if each not in seats)
    students = plan.roster.students
    if len(students) > limits.VARIANTS:
        raise TracerError(f"the roster has more than {limits.VARIANTS:,} students")
    named = dict(enumerate(each for each in earlier if each.student))
    variants = _kept(students, named)
    for place, student in enumerate(students):
        if (listed := _listed_variant(student)) and variants.setdefault(place, listed) != listed:
            raise TracerError(
                f"the roster gives {student.name} variant {listed}, but {variants[place]} may have been handed out"
            )
    used = Counter([*variants.values(), *(each.variant for each in named.values())])
    free = (number for number in count(1) if number not in used)
    for place in (place for place in range(len(students)) if place not in variants):
        variants[place] = (
            next(free) if plan.variants is None else min(range(1, plan.variants + 1), key=used.__getitem__)
        )
        used[variants[place]] += 1
    return tuple(Seat(variants[place], student) for place, student in enumerate(students)), tuple(named.values())


def _listed_variant(student: Student) -> int | None:
    if not student.variant:
        return None
    if not student.variant.isdecimal() or not 1 <= int(student.variant[:9]) <= limits.VARIANTS:
        raise TracerError(
            f"the roster gives {student.name} the variant {student.variant!r}; variants are numbered from 1"
        )
    return int(student.variant)


def _kept(students: tuple[Student, ...], earlier: dict[int, Seat]) -> dict[int, int]:
    """The variants of the students who were listed before, by their place; their seats leave `earlier`.

    A student is known by the whole row, else by an id, else by a name that no other id contradicts.
    """
    kept: dict[int, int] = {}
    for marks in (lambda s: [(s.name, s.ids)], lambda s: s.ids, lambda s: [s.name]):
        index: dict[object, list[int]] = {}
        for number, each in earlier.items():
            for mark in marks(each.student):
                index.setdefault(mark, []).append(number)
        for place, student in enumerate(students):
            found = (n for mark in marks(student) for n in index.get(mark, ()) if n in earlier)
            known = next((n for n in found if _may_be(student, earlier[n].student)), None)
            if place not in kept and known is not None:
                kept[place] = earlier.pop(known).variant
    return kept


def _may_be(student: Student, other: Student | None) -> bool:
    return other is not None and (not student.ids or not other.ids or bool({*student.ids} & {*other.ids}))
