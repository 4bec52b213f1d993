"""The LaTeX table compiles, and fits the page."""

import shutil

import pytest

from toughqa.report.latex import format_latex_table

from support import run_command

DOCUMENT = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}\input{table}\end{document}"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex, with booktabs")
@pytest.mark.parametrize(("suite_count", "model_count"), [(2, 1), (60, 2), (10, 12)])
def test_the_table_compiles_without_an_overfull_box(tmp_path, suite_count, model_count):
    header = ["suite", "n", *[r"a_b & 50% <$#{}~^\|>"] * model_count]
    row = ["[curated_negation]", "30*", *["24.0 [-10.9, 42.5] ▲† (b 18)"] * model_count]
    notes = ["F1 ± its 95% interval.\n\n▲ ▼ Better or worse than a_b."]
    (tmp_path / "table.tex").write_text(format_latex_table([header, *[row] * suite_count], notes, "scores"))
    (tmp_path / "paper.tex").write_text(DOCUMENT)
    log = run_command(
        "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex", cwd=tmp_path
    ).stdout
    assert "Overfull" not in log
    assert "too large" not in log
    assert r"\newlabel{tab:scores}" in (tmp_path / "paper.aux").read_text()
