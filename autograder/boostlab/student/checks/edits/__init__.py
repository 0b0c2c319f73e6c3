"""Find the one small edit that would make a student's own function pass.

That proves where the slip is, and of what kind, whichever way the function is written. The
student is told the place and the kind, never the edit. Nothing here knows any answer.
"""

SEARCH_SECONDS = 3.0  # on the processor, where one student is waiting
