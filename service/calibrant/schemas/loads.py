"""What came of a file of responses."""

from pydantic import Field

from calibrant.schemas.base import Reply


class ResponsesLoaded(Reply):
    examinees: int
    """How many were new."""
    responses: int
    """The new pretest responses, the scores of pending answers among them."""
    counted: int
    """How many of those count. A voided examinee's don't, for one."""
    counted_by_item: dict[str, int] = Field(default_factory=dict)
    """`counted`, for each item."""
    unchanged: int
    """Responses that were stored already, operational ones too."""
    left_out: int
    """Responses that were not stored, since nothing shows their examinee's ability."""
    warnings: list[str]
