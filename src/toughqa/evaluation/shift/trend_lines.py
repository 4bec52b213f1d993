"""The trend of the 95 models on the SQuADShifts leaderboard, by least squares."""

from typing import NamedTuple


class TrendLine(NamedTuple):
    """F1 on a shifted set, against F1 on SQuAD's hidden test set."""

    slope: float
    intercept: float

    def predict_f1(self, f1: float) -> float:
        """Return the expected F1 on the shifted set, for `f1` on SQuAD."""
        return self.slope * f1 + self.intercept


TREND_LINES = {
    "new_wiki": TrendLine(0.923, 4.965),
    "nyt": TrendLine(1.035, -6.603),
    "reddit": TrendLine(1.187, -29.736),
    "amazon": TrendLine(1.348, -46.339),
}
UNSHIFTED_SUITE = "new_wiki"  # collected as SQuAD was, so it stands for SQuAD's own distribution
