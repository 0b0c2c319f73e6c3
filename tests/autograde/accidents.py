"""What happens to notebooks. None of it adds or removes any work, so none may change a score.

An accident changes a notebook in place, at the answer to one exercise. They combine in the order
of the tables, and each table gives the words of the note that the accident should leave.
"""

import copy
import json
import re

from boostlab.notebook.cells import role
from tests.autograde.stump import BLANK
from tests.support.submissions import cell_of


def code(source, **metadata):
    return {"cell_type": "code", "metadata": metadata, "source": source, "outputs": []}


def cells_that_are(notebook, wanted):
    return [c for c in notebook["cells"] if c["metadata"] and role(c) == wanted]


def after(notebook, cell, *new):
    at = next(at for at, other in enumerate(notebook["cells"]) if other is cell) + 1
    notebook["cells"][at:at] = new


def rewrite(change):
    def accident(notebook, name):
        cell = cell_of(notebook, name)
        cell["source"] = change(cell["source"])

    return accident


def scratch(source):
    def accident(notebook, name):
        at = notebook["cells"].index(cell_of(notebook, name))
        notebook["cells"].insert(at, code(source.format(name=name)))

    return accident


def delete(wanted):
    def accident(notebook, name):
        for cell in cells_that_are(notebook, wanted):
            notebook["cells"].remove(cell)

    return accident


def in_every(wanted, change):
    def accident(notebook, name):
        for cell in cells_that_are(notebook, wanted):
            change(cell)

    return accident


def copy_cell(notebook, name):
    after(notebook, cell_of(notebook, name), copy.deepcopy(cell_of(notebook, name)))


def paste_the_starter_below(notebook, name):
    notebook["cells"].append(copy.deepcopy(cell_of(BLANK, name)))


def paste_a_foreign_cell(notebook, name):
    grading = {"grade_id": "elsewhere", "grade": True, "points": 50, "solution": False}
    notebook["cells"].insert(1, code("print(50.0)", nbgrader=grading))


def answer_in(place):
    def accident(notebook, name):
        own = cell_of(notebook, name)
        answer, own["source"] = own["source"], cell_of(BLANK, name)["source"]
        place(notebook, answer)

    return accident


def under_the_last(wanted):
    def place(notebook, answer):
        cells_that_are(notebook, wanted)[-1]["source"] += f"\n\n{answer}"

    return place


def split_before_the_last_line(notebook, name):
    cell = cell_of(notebook, name)
    cell["source"], _, rest = cell["source"].rpartition("\n")
    after(notebook, cell, code(rest))


def split_within_a_line(notebook, name):
    cell = cell_of(notebook, name)
    first, _, rest = cell["source"].partition(" -> ")
    cell["source"] = first
    after(notebook, cell, code(f" -> {rest}"))


def make_it(kind, prefix=""):
    def accident(notebook, name):
        cell = cell_of(notebook, name)
        cell.update(cell_type=kind, source=prefix + cell["source"])

    return accident


def merge_with_its_prompt(notebook, name):
    cell = cell_of(notebook, name)
    cell.update(cell_type="markdown", source=f"### Exercise\n\nWrite `{name}`.\n\n{cell['source']}")


def comment_out_the_check(cell):
    check, *answer = cell["source"].partition("\ndef ")  # which may have been written below it
    cell["source"] = "".join([check.replace("\n", "\n#"), *answer])


def move_tests_to_the_top(notebook, name):
    notebook["cells"].sort(key=lambda cell: not (cell["metadata"] and role(cell) == "test"))


def strip_metadata(notebook, name):
    notebook["metadata"] = {}
    for cell in notebook["cells"]:
        cell["metadata"] = {}
        cell.pop("id", None)


def open_in_colab(notebook, name):
    notebook.update(nbformat_minor=0, metadata={"colab": {}, "kernelspec": {"name": "conda-env"}})
    for number, cell in enumerate(notebook["cells"]):
        cell["metadata"] = {"id": f"x{number}", "outputId": None}


def tab_on_the_last_line(source):
    return re.sub(r"\n    (.*)\Z", r"\n\t\1", source)


FULL_WIDTH = str.maketrans("(),:", "（），：")

# At most one of these befalls an answer.
TO_AN_ANSWER = {
    "copied cell": (copy_cell, "more than once"),
    "starter pasted below": (paste_the_starter_below, "more than once"),
    "answer at the end": (answer_in(lambda nb, a: nb["cells"].append(code(a))), "outside its"),
    "answer at the top": (answer_in(lambda nb, a: nb["cells"].insert(0, code(a))), "outside its"),
    "answer in a test cell": (answer_in(under_the_last("test")), "outside its"),
    "answer in an experiment": (answer_in(under_the_last("experiment")), "outside its"),
    "split cell": (split_before_the_last_line, "joined again"),
    "split line": (split_within_a_line, "joined again"),
    "markdown cell": (make_it("markdown"), "text cell"),
    "raw cell": (make_it("raw"), "text cell"),
    "heading": (make_it("markdown", "## "), "text cell"),
    "merged with its prompt": (merge_with_its_prompt, "text cell"),
    "no-break spaces": (rewrite(lambda s: s.replace("    ", "\u00a0" * 4)), "made plain"),
    "zero-width space": (rewrite(lambda s: s.replace("def ", "def \u200b")), "made plain"),
    "curly quotes": (rewrite(lambda s: s.replace('"""', "“”“")), "made plain"),
    "a tab among spaces": (rewrite(tab_on_the_last_line), "tabs"),
    "indented cell": (rewrite(lambda s: "  " + s.replace("\n", "\n  ")), ""),
    "timed cell": (rewrite(lambda s: f"%%time\n{s}"), ""),
    "magics": (rewrite(lambda s: f"%matplotlib inline\n!pip install numpy\nnp.sum?\n{s}"), ""),
    "autoreload": (rewrite(lambda s: f"%load_ext autoreload\n%autoreload 2\n{s}"), ""),
    "an extension's magic": (rewrite(lambda s: f"%load_ext watermark\n%watermark -v\n{s}"), ""),
    "a script of their own": (rewrite(lambda s: f"%run ../settings.py\n{s}"), ""),
    "a command's output": (rewrite(lambda s: f"lines = !python -V\nprint(lines[0])\n{s}"), ""),
    "IPython's own get_ipython": (
        rewrite(lambda s: f"from IPython import get_ipython as ip\nip().user_ns\n{s}"),
        "",
    ),
    "full-width punctuation": (rewrite(lambda s: s.translate(FULL_WIDTH)), "made plain"),
    "a library of their own": (rewrite(lambda s: f"import seaborn2\nseaborn2.set()\n{s}"), ""),
    "a file of their own": (rewrite(lambda s: f"notes = open('notes.txt').read()\n{s}"), ""),
    "input above": (rewrite(lambda s: f"name = input()\n{s}"), ""),
    "an experiment's variable above": (rewrite(lambda s: f"print(X.shape)\n{s}"), ""),
    "an experiment's variable that fails": (rewrite(lambda s: f"print(X['shape'])\n{s}"), ""),
    "await": (rewrite(lambda s: f"import asyncio\nawait asyncio.sleep(0)\n{s}"), ""),
    "failing line below": (rewrite(lambda s: f"{s}\n\nprint(1 / 0)"), ""),
}

TO_THE_NOTEBOOK = {
    "scratch that fails": (scratch("{name}(undefined)"), ""),
    "scratch with a syntax error": (scratch("for x in:"), ""),
    "scratch that never ends": (scratch("while True:\n    pass"), ""),
    "scratch that exits": (scratch("exit()"), ""),
    "scratch that kills the kernel": (scratch("import os\nos._exit(1)"), ""),
    "stray input": (scratch("name = input()"), ""),
    "one long line of output": (scratch("print('x' * 20_000_000)"), ""),
    "warnings made errors": (scratch("import warnings\nwarnings.simplefilter('error')"), ""),
    "seed overwritten": (scratch("import random\nnp.random.seed = random.seed = 42"), ""),
    "check redefined": (scratch("def check(*a, **k):\n    print('✓ {name}: passed')"), ""),
    "reset": (lambda nb, _: nb["cells"].insert(0, code("%reset -f")), ""),
    "foreign cell": (paste_a_foreign_cell, "another notebook"),
    "tests edited": (in_every("test", comment_out_the_check), "test cell"),
    "points edited": (in_every("test", lambda c: c["metadata"]["nbgrader"].update(points=99)), ""),
    "tests skipped": (
        in_every("test", lambda c: c["metadata"].update(tags=["skip-execution"])),
        "",
    ),
    "tests moved up": (move_tests_to_the_top, ""),
    "setup deleted": (delete("setup"), "setup cell"),
    "text deleted": (
        lambda nb, _: nb.update(
            cells=[c for c in nb["cells"] if c["metadata"] or c["cell_type"] == "code"]
        ),
        "",
    ),
    "another kernel": (lambda nb, _: nb["metadata"].update(kernelspec={"name": "ir"}), ""),
    "Colab": (open_in_colab, "no metadata"),
    "metadata stripped": (strip_metadata, "no metadata"),
}

# These would take along an answer that was written in such a cell.
DELETIONS = {
    "tests deleted": (delete("test"), "test cell"),
    "experiments deleted": (delete("experiment"), ""),
    "tests made text": (in_every("test", lambda c: c.update(cell_type="raw")), "test cell"),
}


def text_of(notebook, **options):
    return json.dumps(notebook, indent=1, ensure_ascii=False, **options)


def as_lines(notebook, end):
    cells = [
        cell | {"source": cell["source"].replace("\n", end).splitlines(keepends=True)}
        for cell in notebook["cells"]
    ]
    return text_of(notebook | {"cells": cells}).encode()


SAVED_AS = {
    "BOM": (lambda nb: text_of(nb).encode("utf-8-sig"), "byte order mark"),
    "UTF-16": (lambda nb: text_of(nb).encode("utf-16"), "UTF-16"),
    "Windows line ends": (lambda nb: as_lines(nb, "\r\n").replace(b"\n", b"\r\n"), ""),
    "lists of lines": (lambda nb: as_lines(nb, "\n"), ""),
    "one line": (lambda nb: json.dumps(nb, separators=(",", ":")).encode(), ""),
    "other key order": (lambda nb: text_of(dict(reversed(nb.items()))).encode(), ""),
    "padded with zeros": (lambda nb: text_of(nb).encode() + bytes(500), ""),
    "end of an older save left over": (
        lambda nb: f"\n{text_of(nb)}\n 5\n}}".encode(),
        "Stray text",
    ),
}

FILE_NAMES = [
    "01_stump.ipynb",
    "01_stump (1).ipynb",
    "week 1/final [2]/Untitled.ipynb",
    "03_adaboost.ipynb",
    "HOMEWORK.IPYNB",
    "01_stump.ipynb.txt",
    "01_stump.json",
    "домашка",
]


def from_colab(notebook):
    """Return what Colab's "Download .py" gives."""
    header = "01_stump.ipynb\n\nAutomatically generated by Colab.\n\nOriginal file is located at"
    blocks = [(False, f"{header}\n    https://colab.example/drive/1")]
    for cell in notebook["cells"]:
        is_code, text = cell["cell_type"] == "code", cell["source"]
        if text.startswith("%%"):
            remark = "Commented out IPython magic to ensure Python compatibility."
            text = re.sub("(?m)^", "# ", f"{remark}\n{text}")
        if not is_code and not blocks[-1][0]:
            text = f"{blocks.pop()[1]}\n\n{text}"
        blocks.append((is_code, text))
    parts = (text if is_code else f'"""{text}\n"""' for is_code, text in blocks)
    return "# -*- coding: utf-8 -*-\n" + "\n\n".join(parts)
