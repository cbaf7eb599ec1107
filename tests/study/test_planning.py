import pytest
import yaml
from msgspec.structs import replace

from bp.config.config_files import choices
from bp.errors import InputError
from tests.running import plan_for, write_table

pytestmark = pytest.mark.usefixtures("folder")


def settings_by_variant(plan):
    dataset, *_ = plan.evaluations.values()
    return {entry.label: entry.settings for entry in dataset.entries}


def retrained(before, *arguments):
    jobs = plan_for(*arguments).trainings
    return sorted(job.title for path, job in jobs.items() if path not in before.trainings)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("eta=0", "eta=0: expected a number above 0"),
        ("eta=inf", "eta=inf"),
        ("eta=0.1,-1", "eta=-1"),
        ("seeds=0", "seeds=0: expected a whole number"),
        ("seeds=1000000", "from 1 to 100,000"),
        ("seeds=20000", "the limit is 2,000,000"),
        ("seed=abc", "seed=abc"),
        ("hidden=abc", "hidden=abc: expected a list"),
        ("hidden=[8", r"hidden=\[8: cannot read"),
        ("hidden=[5000,5000]", "the limit is 5,000,000"),
        ("etta=1", "unknown key 'etta'; did you mean 'eta'"),
        ("+typo=1", "unknown key 'typo'"),
        ("alpha=0.5", "did you mean 'variants.momentum.alpha'"),
        ("variants.momentum.alpa=0.5", "did you mean 'variants.momentum.alpha'"),
        ("variants.momentum.alpha=1", "variants.momentum.alpha=1: expected"),
        ("variants.rprop.eta=0.5", "rprop is not selected"),
        ("variant=[rpop]", "unknown variant 'rpop'; did you mean 'rprop'"),
        ("variant=[]", "select at least one"),
        ("dataset=melon", "unknown dataset 'melon'"),
        ("experiment=overtrain", "did you mean 'overtraining'"),
        ("eta=1,2 race=true", "no sweep of eta"),
        ("hidden=[2000,2000] seeds=1 dataset=xor", "set race=false"),
        ("table=/dev/null", "not a regular file"),
        ("name=aux", "expected a plain folder name"),
        ("eta=1 eta=2", "eta is given twice"),
        ("eta=range(1,1000000000)", "limited to 64 points"),
        ("language=en,zh", "language cannot be swept"),
        ("language=fr", "expected one of en, zh"),
        ("figures=[pie]", "figures="),
        ("eta=${nothing}", "nothing"),
        ("name=../outside", "expected a plain folder name"),
        ("name=/tmp", "expected a plain folder name"),
        ("target=y", "give table=FILE too"),
        ("table=absent.csv", "absent.csv"),
        ("variant=[adam] eta=0.5", "use variants.adam.eta"),
        ("patience=3", "patience would change nothing"),
        ("variants.momentum.raise_by=1", "would change nothing"),
        ("race=false race_etas=[1,2]", "race_etas would change nothing"),
        ("variant=[rprop] variants.rprop.batch_size=1", "rprop on xor: .* needs batch_size=full"),
        ("dataset=[sine] output=softmax loss=cross_entropy", "cannot do regression"),
        ("dataset=[sine] variant=[perceptron,momentum]", "cannot do regression"),
        ("variant=[momentum] connections=shared", "need images"),
        ("datasets.watermelon.train_rows=17", "train_rows must be from 2 to 15"),
    ],
)
def test_refusals_name_the_cause_in_one_line(arguments, message):
    with pytest.raises(InputError, match=message) as refusal:
        plan_for(*arguments.split())
    assert "\n" not in str(refusal.value)


def test_variants_inherit_and_override():
    settings = settings_by_variant(plan_for("eta=0.5", "hidden=[8]", "variants.momentum.eta=0.2"))
    assert (settings["standard_bp"].eta, settings["standard_bp"].hidden) == (0.5, (8,))
    assert (settings["momentum"].eta, settings["momentum"].rule_keys["alpha"]) == (0.2, 0.9)
    assert settings["perceptron"].hidden == ()
    assert replace(settings["accumulated_bp"], batch_size=1) == settings["standard_bp"]


def test_variants_can_be_added_and_removed():
    plan = plan_for("~variants.perceptron", "+variants.deep.hidden=[3,3]", "dataset=xor")
    settings = settings_by_variant(plan)
    assert "perceptron" not in settings
    assert settings["deep"].hidden == (3, 3)


def test_a_change_retrains_only_what_it_touches():
    default = plan_for()
    assert retrained(default, "variants.momentum.alpha=0.5") == [
        f"momentum on {name}" for name in ("watermelon", "watermelon_alpha", "xor")
    ]
    assert retrained(default, "eta=0.1", "language=zh", "name=other", "figures=[curves]") == []
    assert not any("perceptron" in job for job in retrained(default, "activation=tanh"))
    assert retrained(default, "dataset=[xor]", "variant=[momentum,rprop]") == ["rprop on xor"]


def test_a_sweep_shares_the_jobs_that_it_leaves_alone():
    plan = plan_for(
        "dataset=[xor]", "variant=[standard_bp,momentum]", "variants.momentum.alpha=0.5,0.9"
    )
    assert list(settings_by_variant(plan)) == [
        "standard_bp",
        "momentum (alpha=0.5)",
        "momentum (alpha=0.9)",
    ]
    assert len(plan.trainings) == 3


def test_sweeps_take_lists_and_ranges():
    plan = plan_for("dataset=xor", "variant=momentum", "hidden=2,[3,3]", "seed=range(0,2)")
    found = {(each.hidden, each.seed) for each in settings_by_variant(plan).values()}
    assert found == {((2,), 0), ((2,), 1), ((3, 3), 0), ((3, 3), 1)}


def test_an_edited_table_retrains():
    rows = [[index % 7, index % 5, "ab"[index % 2]] for index in range(12)]
    write_table("t.csv", ["u", "v", "label"], rows)
    before = plan_for("table=t.csv")
    write_table("t.csv", ["u", "v", "label"], rows[::-1])
    assert len(retrained(before, "table=t.csv")) == 7


def test_tables_get_suited_defaults_unless_a_key_is_given():
    suited = settings_by_variant(plan_for("dataset=[iris]"))["standard_bp"]
    assert (suited.eta, suited.loss, suited.early_stopping) == ("auto", "cross_entropy", True)
    plan = plan_for("dataset=[iris]", "eta=0.1", "hidden=[5]")
    given = settings_by_variant(plan)["standard_bp"]
    assert (given.eta, given.hidden, given.loss) == (0.1, (5,), "cross_entropy")
    resolved = yaml.safe_load(plan.metadata.config)["resolved"]["iris"]
    assert resolved["variants"]["standard_bp"]["loss"] == "cross_entropy"


def test_the_default_perceptron_sits_out_a_regression():
    [dataset] = plan_for("dataset=[diabetes]").evaluations.values()
    assert dataset.skipped == ("perceptron",)


@pytest.mark.parametrize("name", choices("experiment"))
def test_every_experiment_composes(name):
    for language in "en", "zh":
        metadata = plan_for(f"experiment={name}", f"language={language}").metadata
        assert metadata.name == name
        assert metadata.question.endswith(("?", "？"))


@pytest.mark.parametrize("name", choices("dataset"))
def test_every_data_set_loads(name):
    assert len(plan_for(f"dataset={name}", "variant=adam").trainings) == 1


def test_a_folder_brings_its_own_conf(folder):
    write_table("m.csv", ["甲", "乙", "类"], [[n % 7, n % 5, "是否"[n % 2]] for n in range(12)])
    files = {
        "config": "model: another project's",
        "variant/slow": "\ufeff# A comment.\n# @package variants.slow\neta: ${eta}\nalpha: 0.2",
        "variant/momentum": "alpha: 0.3",
        "variant/copied": "# @package variants.slow\nalpha: 0.3",
        "dataset/我的": "# @package datasets.我的\nfile: m.csv\ntarget: 3",
        "experiment/mine": "# @package _global_\ndefaults:\n- override /dataset: [我的]\nseeds: 7",
    }
    for name, text in files.items():
        (folder / "conf" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "conf" / f"{name}.yaml").write_text(text, "utf-8")
    settings = settings_by_variant(plan_for("experiment=mine", "variant=[slow,momentum]", "eta=2"))
    assert [(s.eta, s.rule_keys["alpha"], s.seeds) for s in settings.values()] == [
        (2, 0.2, 7),
        (2, 0.3, 7),
    ]
    with pytest.raises(InputError, match=r"change that to variants\.copied"):
        plan_for("variant=[copied]")


def test_a_dictionary_is_merged_into_a_variant():
    adam = settings_by_variant(plan_for("variant=adam", "variants.adam={eta:0.5}"))["adam"]
    assert (adam.rule, adam.eta) == ("adam", 0.5)


@pytest.mark.parametrize(("name", "count"), [("adam", 6), ("momentum", 5)])
def test_plus_adds_to_the_selection(name, count):
    settings = settings_by_variant(plan_for(f"+variant={name}"))
    assert name in settings
    assert len(settings) == count


@pytest.mark.parametrize("key", ["+datasets.t.protocol", "datasets.t.protocol", "protocol"])
def test_a_tables_protocol_can_be_chosen(key):
    write_table("t.csv", ["u", "label"], [[n % 9 + n / 100, "ab"[n % 2]] for n in range(50)])
    [job] = plan_for("table=t.csv", f"{key}=leave_one_out").preparations.values()
    assert job.source.protocol == "leave_one_out"


def test_an_experiment_runs_on_another_data_set():
    plan = plan_for("experiment=dynamic_eta", "dataset=xor")
    assert [dataset.name for dataset in plan.evaluations.values()] == ["xor"]


def test_quotes_that_cmd_exe_passes_on_are_dropped():
    plan = plan_for("'hidden=[8]'", "dataset=xor")
    assert settings_by_variant(plan)["momentum"].hidden == (8,)
    assert plan.metadata.command == 'bp run "hidden=[8]" dataset=xor'
