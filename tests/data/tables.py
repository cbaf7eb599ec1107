"""Seeded tables for the reader's tests, as a dictionary of columns."""

import csv
import io

import numpy as np


def as_csv(columns, separator=",", *, header=True):
    text = io.StringIO()
    rows = zip(*columns.values(), strict=True)
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([columns] * header)
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def reordered(columns, rows):
    return {name: np.asarray(column)[rows] for name, column in columns.items()}


def inserted(columns, position, name, column):
    items = list(columns.items())
    items.insert(position, (name, column))
    return dict(items)


def noise(random, rows, inputs=3, *, classes=True):
    """Inputs that say nothing about the label."""
    columns = {f"m{index}": random.normal(size=rows).round(3) for index in range(inputs)}
    labels = random.permutation(np.resize(["no", "yes"], rows))
    return columns | {"y": labels if classes else random.normal(size=rows).round(3)}


def with_subjects(seed, icc=(0.6, 0.98)):
    """Repeated measurements under a name that gives no hint. Returns the column's name too."""
    random = np.random.default_rng(seed)
    subjects, inputs = random.choice([6, 8, 12, 20, 40, 120]), random.integers(3, 9)
    largest = random.choice([2, 3, 6, 20, 50] if subjects > 8 else [6, 20, 50])
    sizes = random.integers(random.choice([2, largest]), largest + 1, subjects)
    owner, share = np.repeat(np.arange(subjects), sizes), random.uniform(*icc)

    def measurement():
        own = random.normal(size=subjects)[owner] * share**0.5
        return (own + random.normal(size=len(owner)) * (1 - share) ** 0.5).round(3)

    columns = {f"m{index}": measurement() for index in range(inputs)}
    columns["y"] = [
        random.permutation(np.resize(["case", "control"], subjects))[owner],
        np.where(owner < subjects / 2, "case", "control"),
        random.normal(size=subjects).round(3)[owner],
        measurement(),
    ][random.integers(4)]
    codes = [
        np.arange(1, subjects + 1),
        random.choice(9000, subjects, replace=False) + 1000,
        np.array([f"K{number}" for number in range(subjects)]),
        np.array([f"张{chr(0x4E00 + 7 * number)}" for number in range(subjects)]),
    ][random.integers(4)]
    name = str(random.choice(["Tier", "来源", "v", "кто"]))
    columns = inserted(columns, random.integers(inputs + 1), name, codes[owner])
    order = random.permutation(len(owner)) if random.integers(2) else np.arange(len(owner))
    return reordered(columns, order), name


def with_ordinary_inputs(seed):
    """A region that shifts the label and one input, and whole numbers that follow a trend."""
    random = np.random.default_rng(seed)
    rows, regions = random.choice([40, 120, 400, 1500]), random.choice([6, 8, 12, 15])
    region, hidden = random.integers(regions, size=rows), random.normal(size=rows)

    def related(scale=1.0):
        return scale * (hidden + random.normal(size=rows) * random.uniform(0.2, 1.5))

    names = np.array([f"r{number}" for number in range(regions)])
    columns = {
        "age": (45 + related(10)).round().astype(int),
        "region": names[region] if random.integers(2) else region,
        "rating": (5 + related(2)).round().clip(1, 10).astype(int),
        "visits": random.poisson(np.exp(1 + hidden / 2)),
        "year": (2010 + related(4)).round().astype(int),
        "price": (related() + random.normal(size=regions)[region] * random.choice([0, 3])).round(2),
    }
    for name in random.choice(["age", "rating", "visits", "year"], random.integers(4), False):
        del columns[name]
    score = related() + random.normal(size=regions)[region] * random.choice([0, 1, 3])
    labels = np.where(score > np.median(score), "high", "low")
    return columns | {"y": labels if random.integers(2) else score.round(3)}


def random_walks(random, rows):
    return {name: random.normal(size=rows).cumsum().round(2) for name in ("a", "b", "c", "y")}
