"""Which slow imports a notebook will need. They are done before its clock starts and, where there
is a fork, once for the whole class. A wrong guess costs only time."""

import re
from collections.abc import Iterable

from boostlab.autograde.program import Program

_SLOW = (
    "IPython lightgbm matplotlib.pyplot pandas scipy.optimize scipy.special scipy.stats xgboost "
    "sklearn.ensemble sklearn.metrics sklearn.model_selection sklearn.tree"
)
_IMPORTS = ("import ", "from ")


def slow_imports(program: Program, modules: Iterable[str]) -> list[str]:
    """Return import statements, none of which is the student's own text."""
    code = "\n".join([*(step.statement.text for step in program.own), *modules])
    setup = [step.statement for step in program.setup]
    for statement in reversed(setup):
        if statement.is_definition and any(f"{name}(" in code for name in statement.binds):
            code += statement.text
    imports = " ".join(line for line in code.split("\n") if line.lstrip().startswith(_IMPORTS))
    names = [name for name in _SLOW.split() if all(part in imports for part in name.split("."))]
    names += ["numpy.random"] * ("random" in code) + ["IPython"] * ("get_ipython" in code)
    names += ["numpy.ma"] * any(w in code for w in ("unique", "median", "quantile", "percentile"))
    given = [line for each in setup for name, line in each.imports.items() if _uses(code, name)]
    return [*(f"import {name}" for name in names), *given]


def _uses(code: str, name: str) -> bool:
    return name in code and bool(re.search(rf"\b{name}(\.\w|\()", code))
