"""Running a student's code in a process of its own, within limits and, on Linux, confined.

In the grader, `watchdog` has `processes` start one, and waits on it. The process itself is a fork
of `warm` or, where there is no fork, `fresh`. In both, `session` takes the steps that it is sent
and runs them in a `namespace`.
"""
