"""Corrections of stored responses.

No stored response is ever rewritten. A correction is a rule (`rules`), and the rules in force
(`rulebook`) are applied whenever responses are read. So one fact makes or undoes a correction of
any size. A `survey` finds what it changes, so that the fact can carry the items' new counts.
"""
