import argparse
import dis
import inspect
import types

from boostlab.answers import regression_trees
from boostlab.student.checks.inspection import names_read


def globals_by_dis(code):
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return names.union(*(globals_by_dis(c) for c in code.co_consts if inspect.iscode(c)))


def test_the_names_that_a_function_reads_are_those_that_dis_finds():
    many = " + ".join(f"name{n}.part{n}" for n in range(300))  # more than one byte can number
    functions = [eval(f"lambda: [{many} for _ in rows]")]
    for owner in (regression_trees, argparse, argparse.ArgumentParser):
        functions += filter(inspect.isfunction, vars(owner).values())
    for function in functions:
        alone = types.FunctionType(function.__code__, {}, closure=function.__closure__)
        assert set(names_read(alone, alone.__globals__)) == globals_by_dis(function.__code__)


def test_the_names_that_its_helpers_read_count_too():
    namespace = {}
    exec("def helper(x): return x.shape + X\ndef answer(x): return helper(x)", namespace)
    assert names_read(namespace["answer"], namespace) == ["X", "helper"]
