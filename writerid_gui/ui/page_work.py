"""The examiner's work on one questioned page, which is kept while other pages are on show."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

from writerid_gui.casework.chart import ChartRow
from writerid_gui.casework.results import Candidate
from writerid_gui.casework.wording import isolated

BLIND_LISTED = 5
_NOT_BLIND = "A result for this page had already been shown, with names and scores."


@dataclass
class PageWork:
    """`aliases` are the letters that stand for writers until the blind opinion is recorded."""

    chart: list[ChartRow] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    blind_opinion: str = ""
    opinion: str = ""
    notes: str = ""
    was_shown: bool = False
    is_saved: bool = True

    @property
    def key(self) -> str:
        return "; ".join(f"{alias} was {isolated(name)}" for name, alias in self.aliases.items())

    def lettered(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The best few, in the order of letters that are dealt at random."""
        shortlist = list(candidates[:BLIND_LISTED])
        for each in random.sample(shortlist, len(shortlist)):
            repeats, letter = divmod(len(self.aliases), len(ascii_uppercase))
            self.aliases.setdefault(
                each.writer, f"Writer {ascii_uppercase[letter] * (repeats + 1)}"
            )
        return sorted(shortlist, key=lambda each: self.aliases[each.writer])

    def record_blind(self, opinion: str) -> None:
        """It is kept with the key to its letters, and never replaces an earlier one."""
        lines = self.blind_opinion, opinion, f"({self.key})", _NOT_BLIND * self.was_shown
        self.blind_opinion = "\n".join(filter(None, lines))
        self.aliases, self.is_saved = {}, False
