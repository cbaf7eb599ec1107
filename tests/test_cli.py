import io
import json
import re
from pathlib import Path

import numpy as np
import pytest

import bp
from bp.cli import main
from bp.home import HOME
from tests.running import report_of, rows_of, write_table

FIXTURES = Path(__file__).with_name("fixtures")
MELONS = HOME / "data/watermelon3.csv"
MAZUR = [
    "x=[0.05,0.10]",
    "y=[0.01,0.99]",
    "eta=0.5",
    "weights=[[[0.15,0.25],[0.20,0.30]],[[0.40,0.50],[0.45,0.55]]]",
    "thresholds=[[-0.35,-0.35],[-0.60,-0.60]]",
]


@pytest.fixture
def bp_says(capsys, folder):
    def say(*arguments):
        main([str(argument) for argument in arguments])
        return capsys.readouterr().out

    return say


def traced(text, symbol):
    lines = re.findall(rf"^{re.escape(symbol)} +([-\d. ]+)$", text, re.MULTILINE)
    return [float(number) for line in lines for number in line.split()]


def test_trace_gives_mazurs_numbers(bp_says):
    text = bp_says("trace", *MAZUR)
    expected = {
        "α": [0.0275, 0.0425],
        "b": [0.593269992, 0.596884378],
        "ŷ": [0.751365070, 0.772928465],
        "g": [-0.138498562, 0.038098237],
        "E": [0.298371109, 0.280471447],
        "w[1,1]": [0.40, -0.041083520, 0.358916480],
        "v[2,2]": [0.30, -0.000497713, 0.299502287],
        "θ[1]": [-0.60, 0.069249281, -0.530750719],
    }
    for symbol, numbers in expected.items():
        assert traced(text, symbol) == pytest.approx(numbers, abs=1.1e-9)


def test_trace_of_a_seeded_row_is_the_engines_update(bp_says):
    text = bp_says("trace", "row=2", "seed=4", "hidden=[3,2]")
    runs = bp.train([[0, 1]], [1], hidden=(3, 2), seed=4, seeds=1, max_epochs=1)
    assert traced(text, "v′[3,2]")[2] == pytest.approx(runs.weights[1][0, 2, 1], abs=1e-9)


def test_trace_of_a_batch_rule_is_the_batchs_update(bp_says):
    text = bp_says("trace", "variant=accumulated_bp")
    xor = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    runs = bp.train(*xor, "accumulated_bp", seeds=1, max_epochs=1)
    assert traced(text, "w[1,1]")[2] == pytest.approx(runs.weights[1][0, 0, 0], abs=1e-9)
    assert len(traced(text, "ŷ")) == 4


def test_inspect(bp_says):
    facts = json.loads(bp_says("inspect", MELONS, "--json", "ignore=[色泽,根蒂]"))
    assert (facts["rows"], facts["target"], facts["classes"]) == (17, "好瓜", {"否": 9, "是": 8})
    assert facts["features"] == ["敲声", "纹理", "脐部", "触感", "密度", "含糖率"]
    assert facts["dropped"]["编号"] == "a row number"
    assert "密度, a number (regression)" in bp_says("inspect", MELONS, "--target", "8")


def test_list(bp_says):
    assert all(name in bp_says("list") for name in ("rprop", "watermelon_coded", "hints"))


def test_predict_matches_columns_by_name_and_keeps_labels_as_text(bp_says):
    rows = [
        [n % 5 + 0.5, "red" if n % 2 else "blue", "=1+1" if n % 2 else "plain"] for n in range(20)
    ]
    write_table("t.csv", ["size", "colour", "label"], [*rows, [1.5, "red", ""]])
    files = report_of("table=t.csv", "variant=rprop", "seeds=3", "figures=[]", "keep=[colour]")
    assert rows_of(files["predictions/t.csv"]) == [{"row": "21", "rprop": "'=1+1"}]
    Path("m.npz").write_bytes(files["models/t/rprop.npz"])
    write_table(
        "new.csv",
        ["Colour", "extra", "size"],
        [["red", "a", ""], ["blue", "b", 2], ["pink", "c", 2]],
    )
    answers = rows_of(bp_says("predict", "m.npz", "new.csv"))
    assert [row["prediction"] for row in answers[:2]] == ["'=1+1", "plain"]
    assert float(answers[0]["probability_=1+1"]) > 0.9
    assert float(answers[2]["probability_=1+1"]) + float(
        answers[2]["probability_plain"]
    ) == pytest.approx(1)


def test_predict_gives_a_regression_in_its_own_units(bp_says):
    x = np.linspace(0, 1, 30)
    write_table("t.csv", ["x", "price"], zip(x, 5000 + 300.5 * x, strict=True))
    files = report_of("table=t.csv", "variant=rprop", "seeds=3", "figures=[]")
    Path("m.npz").write_bytes(files["models/t/rprop.npz"])
    answers = [float(row["prediction"]) for row in rows_of(bp_says("predict", "m.npz", "t.csv"))]
    assert answers == pytest.approx(5000 + 300.5 * x, abs=15)


def test_predict_refuses_shifted_columns_and_points_out_doubtful_rows(bp_says, capsys):
    rows = [[n % 7 + 0.5, n % 3 + 0.25, "yes" if n % 7 > 3 else "no"] for n in range(21)]
    write_table("t.csv", rows[0], rows[1:])
    files = report_of("table=t.csv", "variant=rprop", "seeds=2", "figures=[]")
    Path("m.npz").write_bytes(files["models/t/rprop.npz"])
    write_table("with_id.csv", [1, 5.5, 0.25], [[2, 1.5, 1.25]])
    with pytest.raises(SystemExit, match="holds none of its classes"):
        bp_says("predict", "m.npz", "with_id.csv")
    write_table("odd.csv", [5.5, 0.25], [["NA", "NA"], [5e6, 1.25]])
    main(["predict", "m.npz", "odd.csv"])
    notes = capsys.readouterr().err
    assert "Row 2 has no inputs" in notes
    assert "Row 3 has a value of column 1 far outside" in notes


def test_predict_takes_the_encoding_of_its_table(bp_says):
    files = report_of(f"table={MELONS}", "variant=rprop", "seeds=2", "figures=[]")
    Path("m.npz").write_bytes(files["models/watermelon3/rprop.npz"])
    Path("new.csv").write_bytes(Path(MELONS).read_text("utf-8-sig").encode("gbk"))
    expected = bp_says("predict", "m.npz", MELONS)
    assert bp_says("predict", "m.npz", "new.csv", "encoding=gbk") == expected
    with pytest.raises(SystemExit, match="takes only sheet="):
        bp_says("predict", "m.npz", "new.csv", "group=1")


def test_inspect_reads_units_and_region_codes_and_names_merged_cases(bp_says):
    rows = [
        [f"{160 + n} cm", "c" if n == 3 else "CR"[n % 2], ["NA", "EU", "APAC"][n % 3]]
        for n in range(12)
    ]
    write_table("t.csv", ["height", "language", "region"], rows)
    facts = json.loads(bp_says("inspect", "t.csv", "--json"))
    assert (facts["features"], facts["categorical"]) == (
        ["height", "language"],
        {"language": ["C", "R"]},
    )
    assert facts["classes"] == {"APAC": 4, "EU": 4, "NA": 4}
    assert "differ only in letter case, such as c on line 5" in facts["notes"][-1]


def test_a_model_of_format_1_still_gives_its_answers(bp_says):
    answers = rows_of(bp_says("predict", FIXTURES / "watermelon-format-1.npz", MELONS))
    assert "".join(row["prediction"] for row in answers) == "是" * 8 + "否" * 9
    assert float(answers[0]["probability_是"]) == pytest.approx(0.9864458048, abs=1e-9)


def resaved(content, **changes):
    file = io.BytesIO()
    np.savez(file, **dict(np.load(io.BytesIO(content))) | changes)
    return file.getvalue()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[:-200], "damaged"),
        (lambda content: b"", "damaged"),
        (lambda content: content.replace("sigmoid".encode("utf-32-le"), b"\0" * 28), "damaged"),
        (lambda content: resaved(content, weights_0=np.zeros((2, 2))), "damaged"),
        (lambda content: resaved(content, unit=np.array([print], object)), "damaged"),
        (lambda content: resaved(content, format_version=3), "format 3 is newer"),
    ],
)
def test_a_bad_model_is_one_clear_error(bp_says, damage, message):
    Path("m.npz").write_bytes(damage((FIXTURES / "watermelon-format-1.npz").read_bytes()))
    with pytest.raises(SystemExit, match=f"^error: m.npz: .*{message}"):
        bp_says("predict", "m.npz", MELONS)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("predict absent.npz t.csv", "absent.npz: No such file"),
        ("inspect absent.csv", "absent.csv"),
        ("inspect t.csv heder=true", "did you mean 'header'"),
        ("run --target kind", "settings are given as key=value"),
        ("trace row=9", "it has 4 rows"),
        ("trace x=[1,2]", "give x= and y= together"),
        ("trace seeds=3", "does not apply to a trace"),
        ("trace eta=1,2", "give one value"),
    ],
)
def test_bad_arguments_are_one_clear_error(bp_says, arguments, message):
    with pytest.raises(SystemExit, match=message):
        bp_says(*arguments.split())
