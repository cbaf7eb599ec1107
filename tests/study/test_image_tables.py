"""A table of pixels, from the file to `bp predict`."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_digits

import bp
from bp.cli import main
from bp.data import protocol
from bp.data.reader import grid, read_table
from bp.data.table import ReadOptions
from tests.running import plan_for, report_of, rows_of, write_table

pytestmark = pytest.mark.usefixtures("folder")
DIGITS = load_digits()
PIXELS = np.pad(DIGITS.images, ((0, 0), (1, 1), (2, 2))).reshape(-1, 120).astype(int)
NAMES = [f"pixel{number}" for number in range(120)]
COMMAND = "table=train.csv", "image=[10,12]", "variant=convolution"


def write(rows):
    write_table("train.csv", ["label", *NAMES], np.c_[DIGITS.target, PIXELS][:rows].tolist())


@pytest.mark.parametrize(
    "layers", [[], ["variants.convolution.connections=local", "filters=[4,4]", "pool=[2,1]"]]
)
def test_a_convolutional_network_is_trained_saved_and_used(layers, capsys):
    write(900)
    files = report_of(*COMMAND, *layers, "folds=2", "max_epochs=12", "figures=[samples,filters]")
    assert float(rows_of(files["summary.csv"])[0]["test_score"]) > 0.85
    assert "figures/train-samples.svg" in files
    Path("m.npz").write_bytes(files["models/train/convolution.npz"])
    write_table("new.csv", NAMES, PIXELS[900:].tolist())
    main(["predict", "m.npz", "new.csv"])
    printed = capsys.readouterr()
    predicted = [int(row["prediction"]) for row in rows_of(printed.out)]
    assert np.mean(predicted == DIGITS.target[900:]) > 0.85
    assert bp.load("m.npz").predict("new.csv").tolist() == predicted
    assert not printed.err

    with np.load("m.npz") as arrays:
        damaged = dict(
            arrays, description=str(arrays["description"]).replace('"stride":1', '"stride":9')
        )
    np.savez("m.npz", **damaged)
    with pytest.raises(bp.InputError, match="damaged"):
        bp.load("m.npz")


@pytest.mark.parametrize("columns", [np.c_[DIGITS.target, PIXELS], np.c_[PIXELS, DIGITS.target]])
def test_the_label_is_found_at_either_end_without_a_header(columns):
    np.savetxt("train.csv", columns[:100], "%d", ",")
    table = read_table(Path("train.csv"), ReadOptions(image=(10, 12)))
    assert np.array_equal(table.values, PIXELS[:100])
    assert np.array_equal(table.labels[:, 0], DIGITS.target[:100])


def test_many_images_may_pass_the_usual_limit_and_are_drawn_once(monkeypatch):
    write(100)
    monkeypatch.setattr(grid, "MAX_CELLS", 1000)
    monkeypatch.setattr(protocol, "MANY_IMAGES", 50)
    [job] = plan_for(*COMMAND).preparations.values()
    assert (job.source.protocol, job.source.folds, job.source.train_rows) == ("holdout", 1, 80)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (["target=label"], r"give image=\[HEIGHT,WIDTH\]"),
        (["image=[11,11]"], "does not match the 120 inputs"),
        (["image=28"], "a height and a width"),
        (["image=[10,12]", "filters=[4,4]", "window=[3,3,3]"], "lists must be of one length"),
        (["image=[10,12]", "filters=[4,4,4]"], "window=3 with pool=2 does not fit a 1×1 image"),
        (["image=[10,12]", "filters=100000"], "limit"),
    ],
)
def test_what_does_not_fit_is_refused(keys, cause):
    write(100)
    with pytest.raises(bp.InputError, match=cause):
        plan_for("table=train.csv", "variant=convolution", *keys)
