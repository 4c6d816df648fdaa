"""Writes the files that the manual's recipes use. Every item and examinee is simulated."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

Array = NDArray[np.float64]
Scores = NDArray[np.int64]

FOLDER = Path(__file__).parent
OPTIONS = np.array(list("ABCD"))


def write(name: str, header: str, rows: Iterable[Sequence[object]]) -> None:
    path = FOLDER / name
    path.parent.mkdir(exist_ok=True)
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(","), *rows])


def named(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def draw(rng: np.random.Generator, chances: Array) -> Scores:
    return (rng.random(chances.shape) < chances).astype(np.int64)


def licensure(rng: np.random.Generator) -> None:
    """A Rasch bank in a Winsteps IFILE. new6 measures nothing."""
    bank, new = named("op", 30), named("new", 6)
    b = np.r_[rng.normal(0, 0.9, len(bank)).round(2), -0.8, -0.3, 0.2, 0.6, 1.2, 0]
    a = np.r_[np.ones(len(b) - 1), 0]
    scores = draw(rng, expit(a * (rng.normal(0.8, 1, (300, 1)) - b)))
    write("licensure/items.csv", "item_id", zip(new))
    rows = ([name, *row] for name, row in zip(named("c", len(scores)), scores, strict=True))
    write("licensure/responses.csv", ",".join(["examinee_id", *bank, *new]), rows)
    lines = [f"{k + 1:6} {b[k]:7.2f}  1    .07 {name}\n" for k, name in enumerate(bank)]
    heading = "; ITEM  A simulated licensure exam\n;ENTRY MEASURE ST MODLSE NAME\n"
    (FOLDER / "licensure/ifile.txt").write_text(heading + "".join(lines))


def science(rng: np.random.Generator) -> None:
    """3PL items with four options. new3 is keyed A, but C is right."""
    ids, known = named("op", 25) + named("new", 5), 25
    a = rng.lognormal(0, 0.2, len(ids)).round(2)
    b = np.r_[rng.normal(0, 1, known).round(2), -0.8, 0.4, -0.3, 0.9, 0]
    c = rng.uniform(0.15, 0.25, len(ids)).round(2)
    right = np.r_[rng.integers(4, size=known), 1, 3, 2, 0, 1]
    scores = draw(rng, c + (1 - c) * expit(1.702 * a * (rng.normal(0, 1, (600, 1)) - b)))
    chosen = OPTIONS[np.where(scores, right, (right + rng.integers(1, 4, scores.shape)) % 4)]
    keys = OPTIONS[right]
    keys[ids.index("new3")] = "A"
    write("science/bank.csv", "item_id,a,b,c,key", [*zip(ids, a, b, c, keys, strict=True)][:known])
    write("science/items.csv", "item_id,key", [*zip(ids, keys, strict=True)][known:])
    rows = ([name, *row] for name, row in zip(named("s", len(chosen)), chosen, strict=True))
    write("science/responses.csv", ",".join(["examinee_id", *ids]), rows)


def reading(rng: np.random.Generator) -> None:
    """A passage for each of two grades, with two 0/1 questions and one scored 0 to 2."""
    bank = named("op", 20)
    a, b = rng.lognormal(0.2, 0.2, len(bank)).round(2), rng.normal(0, 1, len(bank)).round(2)
    write("reading/bank.csv", "item_id,a,b", zip(bank, a, b, strict=True))
    items, rows = [], []
    for grade, passage, mean in ((4, "fox", -0.4), (5, "moon", 0.4)):
        items += [(f"{passage}{k}", passage, grade, top) for k, top in ((1, 1), (2, 1), (3, 2))]
        theta = rng.normal(mean, 1, (300, 1))
        questions = draw(rng, expit(1.2 * (theta - mean - [-0.5, 0.3])))
        chances = softmax(np.cumsum((theta - mean - [0, -0.6, 0.7]) * [0, 0.9, 0.9], axis=1), 1)
        essay = draw_score(rng, 1 - chances.cumsum(axis=1)[:, :-1])
        for k, row in enumerate(np.c_[draw(rng, expit(a * (theta - b))), questions, essay]):
            own, other = [*row[len(bank) :]], [""] * 3
            pretest = own + other if grade == 4 else other + own
            rows.append([f"g{grade}-{k + 1}", grade, *row[: len(bank)], *pretest])
    write("reading/items.csv", "item_id,set,groups,max_score", items)
    header = ["examinee_id", "group", *bank, *(item[0] for item in items)]
    write("reading/responses.csv", ",".join(header), rows)


def draw_score(rng: np.random.Generator, reaching: Array) -> Scores:
    """`reaching` has, on its last axis, the chance of reaching each score above 0."""
    return (rng.random((*reaching.shape[:-1], 1)) < reaching).sum(axis=-1)


def wellbeing(rng: np.random.Generator) -> None:
    """Graded items scored 0 to 4, with 9 for no answer."""
    ids, known = named("op", 10) + named("new", 4), 10
    a = rng.lognormal(0.6, 0.2, len(ids)).round(2)
    steps = (rng.normal(0, 0.4, (len(ids), 1)) + np.array([-1.4, -0.5, 0.4, 1.3])).round(2)
    scores = draw_score(rng, expit(a[:, None] * (rng.normal(0, 1, (400, 1, 1)) - steps)))
    scores[rng.random(scores.shape) < 0.02] = 9
    bank = ([ids[k], "GRM", a[k], *steps[k]] for k in range(known))
    write("wellbeing/bank.csv", "item_id,model,a,b1,b2,b3,b4", bank)
    write("wellbeing/items.csv", "item_id,max_score", ((name, 4) for name in ids[known:]))
    rows = ([name, *row] for name, row in zip(named("p", len(scores)), scores, strict=True))
    write("wellbeing/responses.csv", ",".join(["examinee_id", *ids]), rows)


if __name__ == "__main__":
    for recipe in (licensure, science, reading, wellbeing):
        recipe(np.random.default_rng(1))
