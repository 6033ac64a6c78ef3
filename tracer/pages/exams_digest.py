"""A solution squeezed into a few lines of decimals, for an examiner to run an eye over."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from tracer.documents.blocks import Text
from tracer.engine.steps import Comparison, Decision, Snapshot
from tracer.maths.decisions import sign
from tracer.methods.pieces.assignment import members
from tracer.pages.page import Setting
from tracer.pages.problem_page import ProblemPage
from tracer.pages.voice import Voice
from tracer.pages.words import joined
from tracer.traces.run import Round, Run

Entries = dict[Text, Text]
"""Values under their captions."""

_GLUE = "\xa0"
_TESTED = ("T", "dmin")  # the round's test shows the numbers of these that matter
_BULKY = ("d", "D", "Y_scaled")  # left to the full solution, unless they are a single column


class Digest(ProblemPage):
    def __init__(self, run: Run, setting: Setting) -> None:
        super().__init__(run.problem, setting)
        self._run = run
        self._decimals = Voice(run.problem, self.language, setting.templates)
        self._decimals.speller.exact_forms = False
        self._spell = self._decimals.speller.text
        self._comma = "; " if self.voice.speller.mark == "," else ", "

    def rounds(self) -> dict[int, Entries]:
        """Each round's deciding numbers."""
        return {round.number: entries for round in self._run.rounds() if (entries := dict(self._entries(round)))}

    @staticmethod
    def in_columns(rows: Mapping[Any, Entries]) -> tuple[list[Text], list[list[Any]]]:
        """All the captions, and each row as its label and then its values under them."""
        captions = list(dict.fromkeys(caption for entries in rows.values() for caption in entries))
        return captions, [[label, *(entries.get(each, "") for each in captions)] for label, entries in rows.items()]

    def _entries(self, round: Round) -> Iterator[tuple[Text, Text]]:
        for step in round.tables.values():
            if step.role != "asked" or step.table in _TESTED:
                continue
            if step.limit is not None:
                yield self.voice.phrase("exam.near_pairs"), (self._near_pairs(step),)
            elif step.table not in _BULKY or step.grid.shape[1] == 1:
                yield self.tables.caption(step.table), (self._line(step),)
        decisions = (step for step in round.steps if isinstance(step, Decision))
        if tests := [self._test(test) for step in decisions for test in step.tests if not test.counts]:
            caption = "exam.test_dmin" if "dmin" in round else "exam.test"
            yield self.voice.phrase(caption), joined("; ", tests)

    def _test(self, test: Comparison) -> Text:
        self._decimals.speller.tell_apart(test.left, test.right)
        return (self._decimals.test(test),)

    def _line(self, step: Snapshot) -> str:
        new = step.new_cells()
        rows = [[self._spell(step.grid[i, j]) for j in np.flatnonzero(on).tolist()] for i, on in enumerate(new)]
        rows = [row for row in rows if row]
        if step.form == "merge":
            return "{} + {} ({})".format(*rows[0])
        if step.table.startswith("Pm"):
            lone = f"{self.voice.name(int(new.argmax()) + 1)} → " if new.sum() == 1 else ""
            return lone + " ".join(rows[0])
        if new.shape[1] == 1 or (len(new) == 1 and step.columns.kind != "feature"):
            return self._comma.join(value for row in rows for value in row)
        # A line may break between points, but not within one.
        return " ".join(f"({self._comma.replace(' ', _GLUE if len(row) < 4 else ' ').join(row)})" for row in rows)

    def _near_pairs(self, step: Snapshot) -> str:
        assert step.limit is not None
        near = [(i, j) for i, j in np.argwhere(step.new_cells()).tolist() if sign(step.grid.at(i, j), step.limit) < 0]
        name = self.voice.name
        return self._comma.join(f"{name(i + 1)}–{name(j + 1)} ({self._spell(step.grid[i, j])})" for i, j in near) or "–"

    def short_answer(self) -> Entries:
        """The classes where the method finds any, and the last numbers that it works out."""
        result, voice = self._run.result, self.voice
        last = {step.table: step for step in self._run if step.role == "asked"}
        entries: Entries = {}
        if (
            result.labels is not None
            and "labels" not in self.options
            and (result.labels.max() > 1 or not result.merges)
        ):
            groups = (voice.group(members(result.labels, j) + 1) for j in range(1, result.labels.max() + 1))
            entries[voice.phrase("exam.classes")] = (" ".join(groups),)
        if result.merges:
            merges = (f"{m.a}+{m.b}{_GLUE}({self._spell(m.height.exact)})" for m in result.merges)
            entries[voice.phrase("exam.merges")] = (self._comma.join(merges),)
        for table in ("N", "boundary", "Je", *(() if result.matrix is None else ("D",))):
            if step := last.get(table):
                entries[self.tables.caption(step.facts.get("caption", table))] = (self._line(step),)
        return entries
