"""Each variant's update equation and settings, typeset as MathML, which needs no script or font."""

import math

from latex2mathml.converter import convert
from markupsafe import Markup

from bp.engine import constants as c
from bp.report.messages import Translator
from bp.study.evaluate.estimates import Outcome

# By output unit for cross-entropy.
LOSSES = {
    "squared": r"\frac{1}{2} \sum_j (\hat{y}_j - y_j)^2",
    "softmax": r"-\sum_j y_j \ln \hat{y}_j",
    "sigmoid": r"-\sum_j [y_j \ln \hat{y}_j + (1 - y_j) \ln (1 - \hat{y}_j)]",
}


def equations(outcome: Outcome) -> tuple[Markup, ...]:
    """With the constants that were used. η stays a symbol, as it may vary by data set or epoch."""
    settings = outcome.entry.settings
    over = "" if settings.batch_size == 1 else r"\sum_{k}"
    if over and settings.reduction == "mean":
        over = r"\frac{1}{m}" + over
    slope = over + r"\frac{\partial E_k}{\partial w}"
    if settings.weight_decay:
        slope = (
            over
            + rf"\left(\frac{{\partial E_k}}{{\partial w}} + {settings.weight_decay:g}\,w\right)"
        )
    descent = rf"\Delta w = -\eta\,{slope}"
    if settings.alpha:
        descent = rf"\Delta w(t) = -\eta\,{slope} + {settings.alpha:g}\,\Delta w(t-1)"
    fell, rose = r"\quad (E_t < E_{t-1})", r"\quad (E_t \ge E_{t-1})"
    leapt, agreement = rf"(E_t > {c.BOLD_TOLERANCE:g}\,E_{{t-1}})", r"d_t\,d_{t-1}"
    b1, b2, epsilon = c.ADAM_BETA1, c.ADAM_BETA2, round(math.log10(c.ADAM_EPSILON))
    correction = rf"\frac{{\sqrt{{1 - {b2:g}^t}}}}{{1 - {b1:g}^t}}"
    lines = {
        "perceptron": [rf"\Delta w_i = \eta\,{over}(y - \hat{{y}})\,x_i"],
        "gradient": [descent],
        "adaptive": [
            descent,
            rf"\Delta\eta = +{settings.raise_by:g}{fell}",
            rf"\Delta\eta = -{settings.lower_by:g}\,\eta{rose}",
        ],
        "bold_driver": [
            descent,
            rf"\eta \leftarrow {c.BOLD_GROW:g}\,\eta{fell}",
            rf"\eta \leftarrow {c.BOLD_SHRINK:g}\,\eta,\; \Delta w = 0 \quad {leapt}",
        ],
        "rprop": [
            rf"d_t = {slope}, \quad \Delta w = -s\;\mathrm{{sgn}}\,d_t, \quad s_0 = \eta",
            rf"s \leftarrow \min({c.RPROP_GROW:g}\,s, {c.RPROP_MOST:g}) \quad ({agreement} > 0)",
            rf"s \leftarrow {c.RPROP_SHRINK:g}\,s,\; d_t \leftarrow 0 \quad ({agreement} < 0)",
        ],
        "adam": [
            rf"d = {slope}",
            rf"u \leftarrow {b1:g}\,u + {1 - b1:g}\,d",
            rf"v \leftarrow {b2:g}\,v + {1 - b2:g}\,d^2",
            rf"\Delta w = -\eta\,{correction}\,\frac{{u}}{{\sqrt{{v}} + 10^{{{epsilon}}}}}",
        ],
    }[settings.rule]
    if settings.rule != "perceptron":
        lines.append(
            f"E_k = {LOSSES[settings.output if settings.loss != 'squared' else 'squared']}"
        )
    if settings.hint == "penalty":
        penalty = r"\sum_{x'} \|\hat{y}(x) - \hat{y}(x')\|^2"
        lines.append(rf"E_k \leftarrow E_k + {settings.hint_weight:g}{penalty}")
    return tuple(Markup(convert(line, display="block")) for line in lines)


def described(outcome: Outcome, translate: Translator) -> str:
    settings, network = outcome.entry.settings, outcome.network
    eta = f"{outcome.networks.eta[0, 0]:g}"
    batch = settings.batch_size if settings.batch_size in (1, "full") else "some"
    parts = [
        translate("setting.auto_eta", eta=eta) if settings.eta == "auto" else f"η = {eta}",
        translate(
            "setting.network",
            shape="-".join(map(str, network.sizes)),
            count=f"{network.free_parameters:,}",
        ),
        network.windows and translate(f"setting.{settings.connections}", side=settings.window),
        len(network.sizes) > 2 and translate("setting.activation", unit=settings.activation),
        translate("setting.output", unit=settings.output),
        settings.rule != "perceptron" and translate(f"setting.{settings.loss}"),
        translate(f"setting.batch.{batch}", rows=settings.batch_size),
        settings.hint == "virtual" and translate("setting.virtual"),
        settings.early_stopping and translate("setting.early_stopping", patience=settings.patience),
    ]
    return " · ".join(part for part in parts if part)
