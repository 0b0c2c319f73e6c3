"""Every limit on a submission. `docs/confinement.md` lists them for instructors."""

MB = 2**20

# Seconds on the processor, or asleep. Waiting for a turn on a busy machine does not count.
STEP_SECONDS = 5.0  # one call of an answer, or one statement of a cell
SHORT_SECONDS = 1.0  # further calls of code that has already run out of time
SLOW_SECONDS = 0.25  # where calls return after this long, running out of time proves no loop
NOTEBOOK_SECONDS = 120.0

# Looking for the edit that mends a wrong answer. This only explains, and moves no grade.
CLASS_SEARCH_SECONDS = 0.15  # where a whole class is waiting
SEARCHES_END = 10.0  # once a notebook has used this much time

MEMORY = 1024 * MB  # beyond what the lesson's imports take
OUT_OF_MEMORY = 12  # the exit code of a process with too little left even to say so
SCRATCH = 64 * MB
SCRATCH_FILES = 1000
OPEN_FILES = 32
PROCESSES = 60  # one after another, for one submission
RESULT = 8 * MB  # what one check sends back

FILE = 64 * MB
TEXT = 1 * MB  # the text of a notebook's cells, without outputs and embedded pictures
STATEMENTS = 3000  # at the top level of its cells
READING_SECONDS = 10.0
VERSIONS = 10  # different notebooks with answers to one lesson, in one submission
