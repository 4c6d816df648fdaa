"""Refits that would hold up exams: after a file, a correction, or a closed item's late score.

A fact marks the items (`deferred.refit_later`). They are fitted and checked on a copy
(`workbench`), and the results are recorded a few items at a time (`deferred.adopt`).
"""
