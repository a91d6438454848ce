"""What the examiner can choose. Nothing heavy is imported here, so `--help` stays quick."""

import re
from dataclasses import dataclass

METHODS = {
    "combined": "Stroke patches and hinges, compared at several sizes. The most accurate.",
    "lcs": "The longest common subsequence of the 56 filters' sorted order.",
    "lcs-wed": "The five best by LCS, put in order by weighted Euclidean distance.",
    "wed": "Weighted Euclidean distance over the 56 filters.",
    "svm": "A support vector machine, trained on the enrolled writers.",
}
LEVELS = ("page", "word", "character")
RULES = ("product", "sum", "median", "maximum", "minimum")
ORDERS = ("standardised", "raw")
KERNELS = ("rbf", "linear", "poly")
SCRIPTS = ("Latin", "Arabic", "Greek", "Cyrillic", "Tamil", "Bangla", "Devanagari")
STYLES = ("cursive", "hand-printed", "capitals", "signature")
ALTERATIONS = (
    *("thick-pen", "thin-pen", "copy-70", "copy-140", "no-tag", "ruled", "squared", "skew"),
    *("sideways", "upside-down", "photo", "fax", "eight-words"),
)
FEATURE_SETS = ("xgabor", "word", "word-extended", "paragraph")


def is_protocol(name: str) -> bool:
    return re.fullmatch(r"holdout|k-fold|leave-one-out|first-[1-9][0-9]{0,5}", name) is not None


@dataclass(frozen=True)
class Options:
    """`suspects` limits a search to those writers; `swarm` is svm's feature selection on pages."""

    method: str = "combined"
    level: str = "page"
    rule: str = RULES[0]
    sof: str = ORDERS[0]
    kernel: str = KERNELS[0]
    swarm: bool = True
    suspects: tuple[str, ...] = ()

    @property
    def is_calibrated(self) -> bool:
        return (self.method, self.level) == ("combined", "page")

    @property
    def learns(self) -> bool:
        """Whether scores depend on who else is enrolled."""
        return self.method == "svm" or (self.method == "combined" and self.level != "page")

    def __str__(self) -> str:
        details = {
            "combined": "",
            "wed": "",
            "svm": f" ({self.kernel}{'' if self.swarm else ', no PSO'})",
        }.get(self.method, f" ({self.rule}, {self.sof})")
        return self.method + details
