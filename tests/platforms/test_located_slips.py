"""A handout finds the line of a slip with nothing installed, though that takes a second process."""

from boostlab.authoring.cells import cells_of
from tests.course.commands import answered
from tests.support.kernels import output_text, run_notebook
from tests.support.submissions import cell_of

SLIP = """\
def sum_trees(trees: list[dict], X: np.ndarray) -> np.ndarray:
    total = np.zeros(len(X))
    for tree in trees:
        total = total + predict_tree(tree, X) ** 3
    return total
"""


def test_the_check_points_to_the_line(released, platform, python, tmp_path):
    notebook = answered(released("05_residuals"), "05_residuals")
    cell_of(notebook, "sum_trees").source = SLIP
    (check,) = (cell for cell in cells_of(notebook, "test") if "check(sum_trees" in cell.source)
    notebook.cells = [*cells_of(notebook, "bundle", "setup", "answer"), check]
    check.metadata.tags = ["raises-exception"]
    run_notebook(notebook, tmp_path, python)
    assert f"** 3\n{' ' * 20}{'^' * len('predict_tree(tree, X) ** 3')}\n" in output_text(check)
