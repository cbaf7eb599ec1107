# What `bp trace` prints.
# {Fields} are filled in from the results.

trace.network: {en: "{shape} network, rule {rule}", zh: "{shape} 网络，规则 {rule}"}
trace.step: {en: "Update {step}, in epoch {epoch}", zh: "第 {step} 次更新（第 {epoch} 轮）"}
trace.row: {en: "Row {row}", zh: "样本 {row}"}
trace.forward: {en: "Forward (5.3)", zh: "前向计算 (5.3)"}
trace.backward: {en: "Backward (5.10), (5.15)", zh: "误差逆传播 (5.10)、(5.15)"}
trace.batch:
  en: "The batch is rows {first} to {last}. Their mean error (5.16)"
  zh: "本批是样本 {first} 至 {last}，其平均误差 (5.16)"
trace.gradient.sum:
  en: "Each row's ∂E/∂w, and their sum, which the rule is given"
  zh: "各样本的 ∂E/∂w 及其总和；规则使用总和"
trace.gradient.mean:
  en: "Each row's ∂E/∂w, their sum, and the mean, which the rule is given"
  zh: "各样本的 ∂E/∂w、总和及平均值；规则使用平均值"
trace.sum: {en: "sum", zh: "总和"}
trace.mean: {en: "mean", zh: "平均"}
trace.decayed: {en: "with decay", zh: "含权重衰减"}
trace.update:
  en: "Update (5.11) to (5.14); [i,h] is the weight from i to h"
  zh: "更新 (5.11) 至 (5.14)；[i,h] 是从 i 到 h 的权重"
trace.old: {en: "old", zh: "原值"}
trace.new: {en: "new", zh: "新值"}
trace.kept: {en: "The rule keeps, for all weights", zh: "规则保留的值（所有权重共用）"}
trace.after: {en: "After the update", zh: "更新之后"}
trace.comma: {en: ", ", zh: "，"}
trace.perceptron: {en: "The error y − ŷ (5.2)", zh: "误差 y − ŷ (5.2)"}
trace.by_rule:
  en: "Update by the rule; [i,h] is the weight from i to h"
  zh: "按规则更新；[i,h] 是从 i 到 h 的权重"
trace.gradient.damped:
  en: "Each row's ∂E/∂w, and their sum Jᵀr; the step also uses JᵀJ"
  zh: "各样本的 ∂E/∂w 及其总和 Jᵀr；更新还用到 JᵀJ"
