"""Responses gathered elsewhere, and loaded from a file.

A file is too large for one transaction. So it is staged a few examinees at a time, counted by a
single fact, and then its items are estimated on a copy of their responses.
"""
