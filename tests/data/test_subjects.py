import numpy as np
import pytest
from sklearn import datasets

from tests.data.tables import inserted, noise, reordered, with_ordinary_inputs, with_subjects

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("seed", range(40))
def test_subjects_are_found_from_the_data(read, seed):
    columns, name = with_subjects(seed)
    table = read(columns)
    assert table.info.group == name
    assert name not in [feature.name for feature in table.info.schema.features]
    pairs = set(zip(columns[name], table.groups, strict=True))
    assert len(pairs) == len(set(columns[name])) == len(set(table.groups))


@pytest.mark.parametrize("seed", range(40))
def test_ordinary_inputs_stay(read, seed):
    table = read(with_ordinary_inputs(seed))
    assert (table.info.dropped, table.groups, table.times) == ({}, None, None)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits", "diabetes"])
def test_classic_tables_keep_every_input(read, name):
    load = getattr(datasets, f"load_{name}")
    inputs, labels = load(return_X_y=True, **({"scaled": False} if name == "diabetes" else {}))
    info = read({f"x{n}": column for n, column in enumerate(inputs.T)} | {"label": labels}).info
    assert (info.dropped, info.group, info.time) == ({}, None, None)


def test_copies_of_rows_do_not_make_an_input_look_like_subjects(read):
    random = np.random.default_rng(0)
    columns = inserted(noise(random, 40), 1, "age", random.integers(20, 80, 40))
    assert read(reordered(columns, np.arange(120) // 3)).info.dropped == {}


def test_a_label_per_subject_is_evidence_enough(read):
    random = np.random.default_rng(0)
    owner = np.arange(60) % 12
    columns = noise(random, 60) | {"y": random.permutation([0, 1] * 6)[owner]}
    assert read(inserted(columns, 2, "v", [f"K{n}" for n in owner])).info.group == "v"


def test_subjects_numbered_class_by_class_are_asked_about(answers):
    owner = np.arange(80) // 4
    tables = answers({"v": owner} | noise(np.random.default_rng(0), 80) | {"y": owner // 10})
    assert tables["group=v"].info.dropped == {"v": "subject"}
    assert tables["group=none"].info.dropped == {}


def test_the_subject_is_chosen_over_its_age_and_its_sessions(read):
    random = np.random.default_rng(0)
    owner = np.arange(120) // 10
    columns = {
        "age": random.choice(np.arange(20, 80), 12, replace=False)[owner],
        "visit": [f"V{row // 5}" for row in range(120)],
        "who": [f"K{number}" for number in owner],
    }
    for name in "abcde":
        columns[name] = random.normal(size=12)[owner] + random.normal(0, 0.2, 120)
    info = read(columns | {"y": owner % 2}).info
    assert info.group == "who"
    assert "age" in info.schema.inputs


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Surname", [f"Name{row % 50}" for row in range(150)]),
        ("ID", [7000 + 13 * (row % 140) for row in range(150)]),
        ("patient", [row % 5 for row in range(150)]),
    ],
)
def test_repeated_names_hold_their_rows_together_without_likeness(read, name, values):
    table = read({name: values} | noise(np.random.default_rng(0), 150))
    assert (table.info.group, list(table.info.dropped)) == (name, [name])
    assert len(set(table.groups)) == len(set(values))


def test_group_can_be_named_kept_ignored_or_turned_off(read):
    columns = {"site": ["a", "b", "", "a", "?", "c"]} | noise(np.random.default_rng(0), 6)
    assert read(columns, group="1").groups.tolist() == [0, 1, 3, 0, 4, 2]
    assert read(columns, group="site").info.dropped == {"site": "subject"}
    assert read(columns, group="site", keep=("site",)).info.dropped == {}
    columns, name = with_subjects(1)
    assert read(columns, ignore=(name,)).info.group == name
    assert read(columns, group="none").groups is None


@pytest.mark.parametrize("codes", [[*"KLMN"], [*"KLMNO"], [1, 2, 3, 4]])
def test_a_few_subjects_need_both_alike_inputs_and_one_label_each(read, codes):
    owner = np.arange(80) % len(codes)
    columns = {"v": np.array(codes)[owner]} | noise(np.random.default_rng(0), 80) | {"y": owner % 2}
    assert read(columns).info.group is None
    for name in ("m0", "m1", "m2"):
        columns[name] = columns[name] + np.array([3, -4, -3, 5, 0])[owner]
    assert read(columns).info.group == "v"


def test_subjects_are_found_in_a_long_table(read):
    random = np.random.default_rng(0)
    owner = random.integers(30, size=12_000)
    columns = {name: random.normal(size=30)[owner] + random.normal(0, 0.5, 12_000) for name in "ab"}
    assert read(columns | {"v": owner, "y": random.integers(2, size=12_000)}).info.group == "v"
