"""Each variant's equations and settings. MathML needs neither a script nor a font."""

import math

from latex2mathml.converter import convert
from markupsafe import Markup

from bp.engine.settings import Settings
from bp.report import numbers
from bp.report.messages import Translator
from bp.report.notation import rule_keys
from bp.study.evaluate.estimates import Outcome

MOMENTUM_TERM = " + α Δw(t−1)"
# By output unit for cross-entropy.
LOSSES = {
    "squared": r"\frac{1}{2} \sum_j (\hat{y}_j - y_j)^2",
    "softmax": r"-\sum_j y_j \ln \hat{y}_j",
    "sigmoid": r"-\sum_j [y_j \ln \hat{y}_j + (1 - y_j) \ln (1 - \hat{y}_j)]",
}


def equations(outcome: Outcome) -> tuple[Markup, ...]:
    """The rule as its docstring gives it, and then the error whose gradient it follows."""
    settings, rule = outcome.entry.settings, outcome.entry.equations or outcome.entry.settings.rule
    if settings.rule_keys.get("alpha") == 0:
        rule = rule.replace(MOMENTUM_TERM, "")
    over = "" if settings.batch_size == 1 else r"\sum_{k}"
    if over and settings.reduction == "mean" and not settings.is_second_order:
        over = r"\frac{1}{m}" + over
    lines = []
    if settings.rule != "perceptron":
        loss = LOSSES[settings.output if settings.loss != "squared" else "squared"]
        lines += [f"E = {over} E_k", f"E_k = {loss}"]
    if "rbf" in outcome.network.activations:
        lines.append(r"b_h = e^{-\beta_h \|x - c_h\|^2}")
    if settings.weight_decay:
        decay = r"\lambda" if settings.weight_decay == "auto" else f"{settings.weight_decay:g}"
        lines.append(rf"E_k \leftarrow E_k + \frac{{{decay}}}{{2}} \sum w^2")
    if settings.hint == "penalty":
        penalty = r"\sum_{x'} \|\hat{y}(x) - \hat{y}(x')\|^2"
        lines.append(rf"E_k \leftarrow E_k + {settings.hint_weight:g}{penalty}")
    quoted = [Markup('<p class="rule">{}</p>').format(line) for line in rule.splitlines()]
    return (*quoted, *(Markup(convert(line, display="block")) for line in lines))


def described(outcome: Outcome, translate: Translator) -> str:
    settings, network = outcome.entry.settings, outcome.network
    eta = f"{outcome.networks.eta[0, 0]:g}"
    batch = settings.batch_size if settings.batch_size in (1, "full") else "some"
    parts = [
        not math.isnan(outcome.pace.eta)
        and (translate("setting.auto_eta", eta=eta) if settings.eta == "auto" else f"η = {eta}"),
        *rule_keys(settings),
        translate(
            "setting.network",
            shape="-".join(map(str, network.sizes)),
            count=f"{network.size:,}",
        ),
        settings.weight_decay == "auto"
        and translate("setting.auto_decay", decay=f"{outcome.networks.weight_decay[0, 0]:g}"),
        settings.ensemble > 1 and translate("setting.ensemble", count=settings.ensemble),
        *(
            translate(f"setting.{each.kind}", side=each.side, count=each.filters)
            for each in network.windows
        ),
        len(network.sizes) > 2 and translate("setting.activation", unit=settings.activation),
        translate("setting.output", unit=settings.output),
        settings.rule != "perceptron" and translate(f"setting.{settings.loss}"),
        translate(f"setting.batch.{batch}", rows=settings.batch_size),
        settings.hint == "virtual" and translate("setting.virtual"),
        _stopping(settings, translate),
    ]
    return " · ".join(part for part in parts if part)


def _stopping(settings: Settings, translate: Translator) -> str:
    """Every way in which a run can end well, since any of them may come first."""
    goal = "stop.no_mistake" if settings.rule == "perceptron" else "stop.goal"
    ways = [translate(goal, goal=numbers.brief(settings.goal_mse))] * (settings.goal_mse > 0)
    ways += [translate("stop.early", patience=settings.patience)] * settings.early_stopping
    ways += [translate("stop.stalled")] * settings.is_second_order
    ways += [translate("stop.budget", epochs=f"{settings.max_epochs:,}")]
    key = "setting.stops" if len(ways) > 1 else "setting.stops_one"
    return translate(key, ways=translate.listed(ways, last="or"))
