"""The product, through its scikit-learn estimator."""

from benchmarks.compare.contender import Contender, Trained, Trainer
from benchmarks.compare.contenders.bp_train import training_keys
from benchmarks.compare.workloads import Workload
from bp import BPClassifier


def prepare(workload: Workload) -> Trainer:
    keys, labels = training_keys(workload), workload.data.labels

    def trainer(epochs: int) -> Trained:
        model = BPClassifier(scale=False, max_epochs=epochs, random_state=0, **keys)
        return Trained.by_estimator(model.fit(workload.data.inputs, labels))

    return trainer


CONTENDER = Contender("BPClassifier", prepare, supports=lambda workload: workload.seeds == 1)
