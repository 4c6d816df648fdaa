"""Which items an export holds."""

from collections import defaultdict

from calibrant.engine.review.criteria import UNFIT_FOR_USE
from calibrant.formats.exports.reported import Report, ReportedItem
from calibrant.schemas.files import ItemChoice
from calibrant.wording import naming


def chosen(report: Report, choice: ItemChoice, is_bank: bool) -> tuple[Report, list[str]]:
    """The report with only the chosen items, and warnings about those that a bank can't use.

    `is_bank` marks a format that another program would test with. It can't show flags, so unusable
    items are left out of it.
    """
    items, left_out = [], defaultdict(list)
    for item in report.items:
        if choice.status and item.status not in choice.status:
            continue
        if choice.verdict and item.review.verdict not in choice.verdict:
            continue
        if is_bank and (reason := _unusable(item, choice)):
            left_out[f"Left out of this format, {reason}"].append(item.id)
        else:
            items.append(item)
    return report._replace(items=items), naming(left_out)


def _unusable(item: ReportedItem, choice: ItemChoice) -> str | None:
    if item.a is None or item.b is None:
        return "with no estimate"
    if choice.unusable or item.status == "approved":  # an admin has weighed its faults
        return None
    if item.status == "withdrawn" and "withdrawn" not in choice.status:
        return "as withdrawn"
    if "fail" in choice.verdict and item.review.verdict == "fail":
        return None
    if flag := next((flag for flag in UNFIT_FOR_USE if flag in item.flags), None):
        return f"as flagged {flag}"
    return "as failing the criteria" if item.review.verdict == "fail" else None
