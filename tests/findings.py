"""Findings as tests look them up."""


def by_flag(findings):
    return {finding.flag: finding.evidence for finding in findings}
