"""A solution squeezed into a few lines of decimals, for an examiner to run an eye over."""

from collections.abc import Iterable
from typing import Any

from tracer.documents.blocks import Text
from tracer.engine.steps import Snapshot
from tracer.maths.formula import Formula
from tracer.methods.pieces.assignment import members
from tracer.pages.problem_page import ProblemPage
from tracer.pages.words import merged
from tracer.traces.run import Run


class KeyPage(ProblemPage):
    def _line(self, step: Snapshot, rows: Iterable[int] | None = None) -> str:
        speller, new = self.voice.speller, step.new_cells()
        between = "; " if speller.mark == "," else ", "
        lines = [
            between.join(speller.text(step.grid[i, j]) for j in range(new.shape[1]) if new[i, j])
            for i in (range(len(new)) if rows is None else rows)
            if new[i].any()
        ]
        if step.table.startswith("Pm"):
            return lines[0].replace(between, " ")
        return between.join(lines) if len(lines) == 1 or new.shape[1] == 1 else " ".join(f"({line})" for line in lines)

    def deciding_numbers(self, run: Run) -> tuple[list[Text], list[list[Any]]]:
        """A row for each round. Whole tables of distances are left to the full solution."""
        asked = [step for step in run if step.role == "asked" and step.new_cells().any()]
        small = [step for step in asked if step.table not in ("d", "D", "Y_scaled") or step.grid.shape[1] == 1]
        names = list(dict.fromkeys(step.table for step in small))
        rows: dict[int, dict[str, str]] = {}
        for step in small:
            rows.setdefault(step.round, {})[step.table] = self._line(step, [0] if step.form == "ranking" else None)
        return [(name,) for name in names], [
            [round, *(row.get(name, "") for name in names)] for round, row in rows.items()
        ]

    def short_answer(self, run: Run) -> Text:
        """The classes where the method finds any, and the last numbers that it works out."""
        result, voice = run.result, self.voice
        parts: list[Text | Formula | str] = []
        if result.labels is not None and "labels" not in self.options and result.labels.max() > 1:
            parts.append(
                " ".join(voice.group(members(result.labels, j) + 1) for j in range(1, result.labels.max() + 1))
            )
        if result.merges:
            parts.append(" ".join(f"{m.a}+{m.b} ({voice.speller.text(m.height.exact)})" for m in result.merges))
        measured = [step for step in run if step.role == "asked" and step.table in ("N", "D", "boundary")]
        if measured and (result.centers or not parts):
            parts.append(f"{measured[-1].table}: {self._line(measured[-1])}")
        if result.criterion is not None and result.boundary is None and not result.merges:
            parts.append(voice.maths("J_e = #value", value=result.criterion))
        return merged([piece for part in parts for piece in (" · ", *voice.text(part))][1:])
