"""What a calibration acknowledged, and whether its counts agree."""

from collections import Counter
from dataclasses import dataclass, field

from calibrant.client import Client


@dataclass
class Ledger:
    calibration: str
    arrivals: list[str] = field(default_factory=list)
    answers: list[tuple[str, str, int]] = field(default_factory=list)  # examinee, item, score
    # Sent but never acknowledged, so that the service may hold them or not.
    unsure_arrivals: int = 0
    unsure_answers: Counter[str] = field(default_factory=Counter)
    # Acknowledged after their place may have expired, so that they may count or not.
    late_answers: Counter[str] = field(default_factory=Counter)

    def discrepancies(self, client: Client) -> list[str]:
        """Each count of the service's that can't be squared with what it acknowledged."""
        state = client.calibration(self.calibration)
        arrivals, answers = len(self.arrivals), len(self.answers)
        counts = [
            ("arrivals", state.arrivals, arrivals, arrivals + self.unsure_arrivals),
            ("answers", state.answers, answers, answers + self.unsure_answers.total()),
        ]
        by_item = Counter(item_id for _, item_id, _ in self.answers)
        for item in client.items(self.calibration):
            sent, target = by_item[item.id], item.target_responses
            least = target if item.status == "retired" else sent - self.late_answers[item.id]
            most = min(target, sent + self.unsure_answers[item.id])
            counts.append((f"responses to {item.id}", item.responses, least, most))
        return [
            f"{self.calibration} has {found} {what}, not {_span(least, most)}"
            for what, found, least, most in counts
            if not least <= found <= most
        ]


def _span(least: int, most: int) -> str:
    return str(least) if least == most else f"at least {least} and at most {most}"
