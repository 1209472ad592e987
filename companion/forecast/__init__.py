"""How a set-up is likely to go, found by playing it many times through the real rules.

There is no I/O and no clock here, and the dice are seeded: the same inputs give the same answer.
"""
