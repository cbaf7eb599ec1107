"""Choosing the target, and keeping it out of the inputs."""

from itertools import product

import numpy as np
import pytest

from bp.errors import InputError
from tests.data.tables import as_csv, inserted, noise, reordered

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=range(3))
def random(request):
    return np.random.default_rng(request.param)


def test_several_targets(answers, random):
    columns = {name: random.normal(size=30).round(2) for name in ("a", "b", "y1", "y2")}
    columns["y1"][4] = np.nan
    tables = answers(columns)
    both = tables["target=[y1,y2]"]
    assert (both.info.schema.inputs, both.info.schema.outputs("linear")) == (["a", "b"], 2)
    assert (both.info.rows, both.labels[0].tolist()) == (29, [columns["y1"][0], columns["y2"][0]])
    assert np.isnan(both.labels[4]).all()
    assert tables["target=y2 ignore=[y1]"].info.schema.inputs == ["a", "b"]


def test_a_label_before_categories(answers, random):
    smell = random.integers(4, size=80)
    columns = {"art": np.where(smell < 2, "p", "e"), "smell": np.array([*"fyan"])[smell]}
    columns |= {name: random.choice([*"gud"], 80) for name in ("cap", "place")}
    assert list(answers(columns)) == ["target=art", "target=place"]


@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("blank_corner", [False, True])
def test_a_label_before_pixels(answers, random, header, blank_corner):
    pixels = random.integers(256, size=(16, 60)) * (random.random((16, 60)) < 0.3)
    pixels[-1] *= not blank_corner
    columns = {"ziffer": np.arange(60) % 10} | {f"p{n}": row for n, row in enumerate(pixels)}
    first, *_ = answers(as_csv(columns, header=header)).values()
    assert first.info.schema.target_positions == (0,)


def test_a_label_before_a_block_of_votes(answers, random):
    columns = {"party": random.choice(["left", "right"], 60)}
    columns |= {f"vote {n}": random.choice(["y", "n"], 60) for n in range(8)}
    assert list(answers(as_csv(columns, header=False))) == ["target=1", "target=9"]


def test_no_column_is_recommended_without_evidence(read, random):
    columns = {"mpg": random.normal(25, 5, 30), "kg": random.normal(size=30)}
    columns |= {"origin": np.arange(30) % 3, "name": [f"model {n} wagon" for n in range(30)]}
    with pytest.raises(InputError, match="target= and its name") as refusal:
        read(columns)
    assert "origin" not in str(refusal.value)


@pytest.mark.parametrize("labels", [[0, 1] * 15, ["a", "b"] * 15, np.linspace(1, 2, 30).round(2)])
@pytest.mark.parametrize("named", [False, True])
def test_samples_in_columns(read, random, labels, named):
    columns = noise(random, 30) | {"y": labels}
    content = "".join(
        ",".join([name] * named + [*map(str, row)]) + "\n" for name, row in columns.items()
    )
    with pytest.raises(InputError, match="transpose=true"):
        read(content)
    table = read(content, transpose=True)
    assert (table.values.shape, table.values[:, 0].tolist()) == ((30, 3), columns["m0"].tolist())


@pytest.mark.parametrize("position", range(4))
@pytest.mark.parametrize("classes", [False, True])
@pytest.mark.parametrize("counter", [np.arange(60), np.arange(560, 500, -1), np.arange(60) * 7 + 3])
def test_a_counter_in_a_sorted_table_is_asked_about(answers, random, position, classes, counter):
    columns = noise(random, 60, classes=classes)
    columns = inserted(reordered(columns, columns["y"].argsort()), position, "lfd", counter)
    tables = answers(columns, ignore=("m2",))
    ignoring, as_time, keeping = tables.values()
    assert ignoring.info.schema.inputs == as_time.info.schema.inputs == ["m0", "m1"]
    assert "lfd" in keeping.info.schema.inputs


@pytest.mark.parametrize("position", range(4))
def test_a_counter_that_predicts_nothing_is_dropped(read, random, position):
    columns = inserted(noise(random, 60), position, "lfd", np.arange(1, 61))
    assert read(columns).info.dropped == {"lfd": "row_number"}


@pytest.mark.parametrize(
    ("classes", "recode"),
    [
        (True, lambda y: np.where(y == "yes", 7, 3)),
        (True, lambda y: np.where(y == "yes", "是", "否")),
        (False, lambda y: 32 - 1.8 * y),
        (False, lambda y: np.exp(y).round(2)),
    ],
)
def test_the_target_recoded(answers, random, classes, recode):
    columns = noise(random, 50, classes=classes)
    tables = answers(inserted(columns, random.integers(4), "v", recode(columns["y"])))
    assert tables["ignore=[v]"].info.schema.inputs == ["m0", "m1", "m2"]
    assert tables["keep=[v]"].info.dropped == {}


def test_a_class_spread_over_one_hot_inputs(answers, random):
    labels = random.integers(3, size=50)
    columns = {"p": labels == 0, "q": labels == 1} | noise(random, 50) | {"y": labels}
    assert answers(columns)["ignore=[p,q]"].info.schema.inputs == ["m0", "m1", "m2"]


@pytest.mark.parametrize("names", [("cat", "dog", "fox"), ("is_cat", "is_dog")])
def test_one_hot_siblings_of_the_target(answers, random, names):
    labels = random.integers(3, size=60)
    columns = {"x": random.normal(size=60), "smoker": random.integers(2, size=60)}
    columns |= {name: (labels == code).astype(int) for code, name in enumerate(names)}
    together, alone, _ = answers(columns).values()
    assert together.info.schema.targets == names
    assert together.info.schema.inputs == alone.info.schema.inputs == ["x", "smoker"]


def test_real_inputs_are_no_leak(read, random):
    gates = np.array(list(product([0, 1], repeat=5)))
    truth_table = {f"x{n}": column for n, column in enumerate(gates.T)} | {"y": gates[:, 0]}
    small = noise(random, 10) | {"m0": np.arange(10) % 2, "y": np.arange(10) % 2}
    threshold = noise(random, 200)
    threshold["y"] = threshold["m0"] > 0
    curve = {"x": (x := random.normal(size=50)), "y": x**3}
    for columns in truth_table, small, threshold, curve:
        assert read(columns).info.dropped == {}
