# Every sentence of the report, in each language. {fields} are filled in from the results.

# Lists
list.comma: {en: ", ", zh: "、"}
list.semicolon: {en: "; ", zh: "；"}
list.space: {en: " ", zh: ""}
list.last: {en: "{first} and {last}", zh: "{first}、{last}"}
list.others: {en: "{count} others", zh: "另外 {count} 个"}

# The page
page.question:
  en: "Which training rule should I use, and how sure is that?"
  zh: "该用哪种训练规则？有多大把握？"
page.intervals:
  en: "Ranges in brackets are 95% intervals. A difference is named only if it survives a paired test that allows for the number of comparisons."
  zh: "括号内为 95% 区间。只有通过配对检验（已按比较次数校正）的差异才会被指出。"
page.summary:
  en: "Each run starts from its own random weights. An unsolved run counts as slower than any solved one, so a median can lie beyond the budget. Small figures are 95% intervals."
  zh: "每次运行都从各自的随机权重出发。未解决的运行视为比任何已解决的运行都慢，因此中位数可能超出轮数上限。小字为 95% 区间。"
page.goal:
  en: "Solved means a training MSE below {goal}. "
  zh: "“解决”指训练均方误差低于 {goal}。"
page.perceptron_goal:
  en: "A perceptron needs an epoch without a mistake. "
  zh: "感知机须有一轮没有错误。"
page.rules:
  en: "w is any weight or threshold, and Eₖ is the error on row k. A sum runs over the m rows of one update."
  zh: "w 表示任一权重或阈值，Eₖ 是第 k 个样本的误差；求和遍及一次更新所用的 m 个样本。"
page.downloads: {en: "Download:", zh: "下载："}
page.download_figure: {en: "Download this figure", zh: "下载此图"}
page.versions: {en: "Versions", zh: "版本"}
page.config: {en: "The resolved config", zh: "完整配置"}
page.outputs: {en: "y against ŷ for each row, in the median runs", zh: "各样本的 y 与 ŷ（中位运行）"}
page.weights:
  en: "Weights and thresholds of {name} (median run, seed {seed})"
  zh: "{name} 的权重与阈值（中位运行，种子 {seed}）"
page.weights.method:
  en: "A unit multiplies each value on the left by the weight in its column, adds these up, subtracts its threshold, and applies its function. Take the inputs as they stand in the table: their scaling is built into the weights. An input such as colour=red is 1 or 0. If an input has a range and a value lies d outside it, use the end of the range, moved outwards by s · ln(1 + d / s)."
  zh: "每个单元把左侧各值乘以该列的权重后求和，减去阈值，再代入激活函数。输入直接取表中的原始值，缩放已并入权重。形如“颜色=红”的输入取 1 或 0。若输入标有范围，且取值超出范围 d，则改用该端点再向外移动 s · ln(1 + d / s)。"
page.omitted: {en: "Not shown here: {names}.", zh: "此处未显示：{names}。"}
section.findings: {en: "Findings", zh: "结论"}
section.summary: {en: "Summary", zh: "汇总"}
section.rules: {en: "The rules", zh: "更新规则"}
section.reproduce: {en: "Reproduce", zh: "复现"}
protocol.none: {en: "No rows are held out.", zh: "未留出测试样本。"}
protocol.leave_one_out:
  en: "Held-out scores leave out each row in turn."
  zh: "留出成绩由留一法得到。"
protocol.folds:
  en: "Held-out scores come from {folds}-fold cross-validation."
  zh: "留出成绩由 {folds} 折交叉验证得到。"
protocol.holdout:
  en: "Held-out scores come from {folds} random draws of {rows} rows, each tested on the rest."
  zh: "留出成绩来自 {folds} 次随机抽样：每次抽取 {rows} 个样本，用其余样本测试。"
protocol.folds.in_time:
  en: "Held-out scores come from up to {folds} periods of {time}, each predicted from earlier rows only, because rows that are close in time tend to be alike."
  zh: "留出成绩来自按 {time} 划分的至多 {folds} 个时段，每段只用更早的样本预测，因为时间相近的样本往往相似。"
protocol.holdout.in_time:
  en: "Networks are given up to {rows} of the earliest rows by {time} and tested on the later ones, because rows that are close in time tend to be alike."
  zh: "网络使用按 {time} 最早的至多 {rows} 个样本，用更晚的样本测试，因为时间相近的样本往往相似。"
protocol.test:
  en: "Held-out scores come from the {rows} labelled rows of the test file."
  zh: "留出成绩来自测试文件中 {rows} 个有标记的样本。"
protocol.subjects:
  en: " Rows with the same {name}, or the same inputs, are held out together, because one would give the others away; that makes {count} groups."
  zh: "{name} 相同或输入相同的样本一同留出，以免相互泄露答案；共 {count} 组。"
protocol.copies:
  en: " Rows with the same inputs are held out together, because one would give the others away (repeats: {count})."
  zh: "输入相同的样本一同留出，以免相互泄露答案（重复 {count} 个）。"
protocol.test_copies:
  en: " Rows with the same inputs as a test row are not trained on (left out: {count})."
  zh: "与测试样本输入相同的样本不参与训练（共 {count} 个）。"
protocol.validation:
  en: " Of the {rows} rows that a saved model is given, it learns from {learned}; the other {validation} only measure the validation error."
  zh: "保存的模型共得到 {rows} 个样本，只用 {learned} 个学习，其余 {validation} 个仅用于计算验证误差。"
protocol.for: {en: "{names}: {text}", zh: "{names}：{text}"}

# The terminal
terminal.kept:
  en: "This run replaced or dropped {models}. The earlier files are kept in {folder}, with the config that made them."
  zh: "本次运行替换或删去了 {models}。原有文件及其配置保存在 {folder}。"

# Findings. A message that starts with a space continues another.
answer.fastest:
  en: "Use {names}. It is the fastest {basis}."
  zh: "建议用 {names}：{basis}，它所需轮数最少。"
answer.fastest_tied:
  en: "{names} are the fastest {basis}, with no detectable difference."
  zh: "{basis}，{names} 所需轮数最少，彼此无可检出的差异。"
answer.fastest_unsure:
  en: "{names} has the lowest median of epochs {basis}."
  zh: "{basis}，{names} 的轮数中位数最低。"
answer.unreliable:
  en: " But not every run gets there: {shares}."
  zh: "但并非每次运行都能解决：{shares}。"
answer.too_few:
  en: "{names} was the fastest {basis}, but there are too few runs to be sure."
  zh: "{basis}，{names} 最快，但运行次数太少，尚不能确定。"
answer.best_eta: {en: "with each rule at its best η", zh: "各规则都取最佳 η 时"}
answer.as_configured: {en: "at these settings", zh: "在当前设置下"}
answer.best:
  en: "Use {name}: it does best on held-out rows."
  zh: "建议用 {name}：它在留出样本上表现最好。"
answer.best_tied:
  en: "{name} scores highest on held-out rows, but there is no detectable difference among {names}."
  zh: "{name} 的留出成绩最高，但 {names} 之间无可检出的差异。"
answer.best_unsure:
  en: "{name} scores highest on held-out rows."
  zh: "{name} 的留出成绩最高。"
answer.guess:
  en: "Nothing here is detectably better than a constant guess."
  zh: "没有哪种规则明显优于常数猜测。"
answer.none_solved:
  en: "Nothing here reached the goal in half its runs."
  zh: "没有哪种规则在半数运行中达到目标。"
finding.stopped:
  en: "Median epochs until training stopped: {lengths}."
  zh: "训练停止前的轮数中位数：{lengths}。"
finding.always: {en: "Every run of {names} solved it.", zh: "{names} 的每次运行都解决了问题。"}
finding.sometimes: {en: "It was solved by {shares}.", zh: "部分运行解决：{shares}。"}
finding.never:
  en: "No run of {names} solved it within {budget} epochs."
  zh: "{names} 在 {budget} 轮内没有一次解决。"
finding.share: {en: "{name} in {solved} of {runs} runs", zh: "{name}（{runs} 次中 {solved} 次）"}
finding.score: {en: "{name} at {score}", zh: "{name}（{score}）"}
finding.fastest:
  en: "As configured, {name} was fastest, with a median of {epochs} epochs."
  zh: "按当前设置，{name} 最快，轮数中位数为 {epochs}。"
finding.race:
  en: "At each rule's best η, {name} (η = {eta}) took {epochs} epochs."
  zh: "各规则取最佳 η 时，{name}（η = {eta}）需 {epochs} 轮。"
finding.factor:
  en: " {name} took {factor} as many, and was slower on {slower} of the seeds."
  zh: "{name} 所需轮数是它的 {factor}，在 {slower} 的种子上更慢。"
finding.undecided:
  en: " Further behind, but too erratic to be sure: {names}."
  zh: "更靠后，但波动太大，尚不能确定：{names}。"
finding.tied:
  en: " There is no detectable difference from {names}."
  zh: "与 {names} 无可检出的差异。"
finding.edge:
  en: " For {names} the best η is at the edge of the range tried."
  zh: "{names} 的最佳 η 位于所试范围的边缘。"
finding.held_out.classification:
  en: "On {rows} held-out rows {name} got {score} right; always guessing the commonest class gets {baseline}."
  zh: "在 {rows} 个留出样本上，{name} 的准确率为 {score}；总猜最多的类别可得 {baseline}。"
finding.held_out.regression:
  en: "On {rows} held-out rows {name} reached an R² of {score}; always guessing the mean gives 0."
  zh: "在 {rows} 个留出样本上，{name} 的 R² 为 {score}；总猜均值则为 0。"
finding.like_guessing:
  en: " That is not detectably better than the guess."
  zh: "这并不明显优于猜测。"
finding.worse: {en: " Detectably worse: {names}.", zh: "明显更差：{names}。"}
finding.others_tied:
  en: " There is no detectable difference from {count} others, down to {names}."
  zh: "与其余 {count} 项（最低为 {names}）无可检出的差异。"
finding.below_guess:
  en: " Leaving a row out tilts the rest against it, so networks that learn nothing can score below the guess."
  zh: "留出一个样本会使其余样本偏向相反的一侧，因此一无所学的网络可能比猜测还差。"
finding.too_few:
  en: " There are too few runs to tell it from the others; raise seeds."
  zh: "运行次数太少，无法与其他规则区分；请增大 seeds。"
finding.unfinished:
  en: "Most runs of {names} used up their epochs before stopping early; raising max_epochs may help them."
  zh: "{names} 的多数运行在早停前已用尽轮数；增大 max_epochs 可能有帮助。"
finding.dropped:
  en: "Not used as inputs: {names}. To use one, give keep=[NAME]."
  zh: "未用作输入：{names}。如需使用，请指定 keep=[列名]。"
finding.overtrained:
  en: "Overtraining: the validation error rose for {rises}."
  zh: "出现过拟合，验证误差最终高于其最低点：{rises}。"
finding.rise:
  en: "{name} by {factor}× since epoch {epoch}"
  zh: "{name}（为第 {epoch} 轮的 {factor} 倍）"
finding.not_overtrained:
  en: "No overtraining appeared for {names}."
  zh: "{names} 未出现过拟合。"
finding.diverged: {en: "Runs diverged for {shares}.", zh: "有运行发散：{shares}。"}
finding.no_model:
  en: " That leaves no model for {names}; try a lower eta."
  zh: "因此 {names} 没有模型；请减小 eta。"
finding.one_class:
  en: "Warning: one class is predicted for every row by {shares}."
  zh: "注意：有些网络对所有样本都预测同一类别：{shares}。"
finding.skipped:
  en: "Left out, as a perceptron cannot do regression: {names}."
  zh: "感知机不能做回归，故未包含：{names}。"
finding.wild:
  en: "Warning: the table has a value far from the rest of its column; see how it was read, below."
  zh: "注意：表中有数值远离同列其他值，见下文的读取说明。"

# Tables
column.variant: {en: "variant", zh: "规则"}
column.solved: {en: "solved", zh: "已解决"}
column.epochs: {en: "median epochs", zh: "轮数中位数"}
column.updates: {en: "median updates", zh: "更新次数中位数"}
column.epochs_run: {en: "epochs run", zh: "运行轮数"}
column.updates_run: {en: "updates made", zh: "更新次数"}
column.parameters: {en: "parameters", zh: "参数个数"}
column.train.classification: {en: "training accuracy", zh: "训练准确率"}
column.train.regression: {en: "training R²", zh: "训练 R²"}
column.held_out.classification: {en: "held-out accuracy", zh: "留出准确率"}
column.held_out.regression: {en: "held-out R²", zh: "留出 R²"}
column.baseline: {en: "constant guess", zh: "常数猜测"}
column.best_eta: {en: "best η", zh: "最佳 η"}
column.one_class: {en: "predict one class", zh: "只预测一类"}
column.row: {en: "row", zh: "样本"}
cell.edge: {en: "edge of the range", zh: "范围边缘"}
cell.no_eta: {en: "none solves it", zh: "均未解决"}
cell.within: {en: "in {budget} epochs", zh: "{budget} 轮内"}
cell.threshold: {en: "threshold", zh: "阈值"}
cell.function: {en: "function", zh: "激活函数"}
cell.if_missing: {en: "{value} if missing", zh: "缺失时取 {value}"}
status.solved: {en: "solved", zh: "已解决"}
status.max_epochs: {en: "out of epochs", zh: "轮数用尽"}
status.early_stopped: {en: "stopped early", zh: "早停"}
status.stalled: {en: "stalled", zh: "停滞"}
status.diverged: {en: "diverged", zh: "发散"}
table.race: {en: "Each rule at its best η", zh: "各规则取最佳 η"}
table.race.caption:
  en: "η was chosen on the trial seeds above, and these runs use other seeds."
  zh: "η 在上图的试验种子上选出，这里的运行使用另一批种子。"
table.wins: {en: "Who wins as configured", zh: "当前设置下的胜率"}
table.wins.caption:
  en: "How often the row's rule needs fewer epochs than the column's on the same seed. A tie counts half."
  zh: "同一种子下，行规则所需轮数少于列规则的比例；平局计一半。"
table.wins_at_best: {en: "Who wins at the best η", zh: "最佳 η 下的胜率"}
table.wins_at_best.caption:
  en: "How often the row's rule needs fewer epochs than the column's on the same seed, each at its own best η. Unlike the findings, these intervals make no allowance for the number of pairs."
  zh: "各取最佳 η 时，同一种子下行规则所需轮数少于列规则的比例。与结论不同，这些区间未按比较次数校正。"
table.stops: {en: "Why runs stopped", zh: "停止原因"}
table.stops.caption: {en: "The number of runs that ended each way.", zh: "以各种方式结束的运行次数。"}
table.targets: {en: "Each target", zh: "各目标"}
table.targets.caption:
  en: "Scores on held-out rows. RMSE is the typical error, in the target's own units. The summary's R² is the mean over the targets."
  zh: "留出样本上的成绩。RMSE 是典型误差，单位与目标相同。汇总表中的 R² 是各目标的平均值。"
table.misjudged: {en: "The hardest rows", zh: "最难判对的样本"}
table.misjudged.caption:
  en: "The share of seeds that misjudge a row when it is held out. Data rows count from 1."
  zh: "某样本被留出时，判错它的种子所占比例。样本从 1 开始编号。"
table.predictions: {en: "Rows without a label", zh: "无标记样本"}
table.predictions.caption:
  en: "What each saved model predicts for them. The download has every row."
  zh: "各已保存模型对它们的预测。完整结果见下载文件。"

# Figures
figure.curves: {en: "Training error", zh: "训练误差"}
figure.curves.caption:
  en: "Lines are medians over seeds, and bands hold the middle 80%. A thin level line marks the goal, if any. A run that has stopped keeps its final value, and zero lies on the floor. A regression's target is standardised."
  zh: "曲线为各种子的中位数，色带包含中间 80%。水平细线是目标。已停止的运行保持最终值，零画在底边。回归的目标已标准化。"
figure.solved: {en: "Runs solved, by epochs", zh: "按轮数看解决比例"}
figure.solved.caption:
  en: "Further left is faster, steeper is more consistent, and a line that stays below 100% has runs that never got there."
  zh: "越靠左越快，越陡越稳定；曲线达不到 100% 说明有运行始终未解决。"
figure.updates: {en: "Runs solved, by updates", zh: "按更新次数看解决比例"}
figure.updates.caption:
  en: "The same runs counted in weight updates. This flatters rules that update once an epoch, since each of their updates reads every row."
  zh: "同一批运行按权重更新次数计。这对每轮只更新一次的规则有利，因为它们每次更新都要读完全部样本。"
figure.eta: {en: "η during training", zh: "训练过程中的 η"}
figure.eta.caption:
  en: "The median learning rate over seeds, with the middle 80%. Level lines are rules with a fixed η, and may hide each other; Rprop and Adam adapt each weight's step instead."
  zh: "各种子学习率的中位数及中间 80%。水平线是 η 固定的规则，可能相互重叠；Rprop 和 Adam 调整的是各权重自己的步长。"
figure.validation: {en: "Training and validation error", zh: "训练误差与验证误差"}
figure.validation.caption:
  en: "Where the validation error turns up while the training error falls, the network is learning noise. Early stopping goes back to the lowest point."
  zh: "训练误差下降而验证误差回升之处，网络正在学习噪声。早停会退回到最低点。"
figure.sweep: {en: "Along the sweep", zh: "参数扫描"}
figure.sweep.caption:
  en: "Results against the swept key, with 95% intervals as bands. A missing point has no value, such as a median beyond the budget."
  zh: "结果随扫描参数的变化，色带为 95% 区间。缺失的点表示没有数值，例如中位数超出轮数上限。"
figure.race: {en: "A fair race", zh: "公平比较"}
figure.race.caption:
  en: "One η does not suit every rule, so each is tried across a range, on trial seeds. A ring marks a rule's best η: the quickest of those that solve at least three quarters as many runs as any. A missing point means that over half the runs went unsolved."
  zh: "同一个 η 并不适合所有规则，因此在试验种子上逐一尝试。圆圈标出各规则的最佳 η：在解决次数不少于最多者四分之三的 η 中，它最快。缺失的点表示过半运行未解决。"
figure.held_out: {en: "Held-out score", zh: "留出成绩"}
figure.held_out.caption:
  en: "Marks are means over seeds. Bars are 95% intervals, as wide as the number of rows demands: more seeds add no rows."
  zh: "标记为各种子的平均值。横线为 95% 区间，宽度由样本数决定：增加种子并不会增加样本。"
figure.boundaries: {en: "Decision boundaries", zh: "决策边界"}
figure.boundaries.caption:
  en: "The median run of each variant. A point on another class's colour is misjudged."
  zh: "各规则的中位运行。落在其他类别颜色上的点即被判错。"
figure.fit: {en: "The fit as training goes on", zh: "拟合随训练的变化"}
figure.fit.caption:
  en: "The median run at four stages, over its rows (+). The thickest line is the final one."
  zh: "中位运行在四个阶段的拟合，“+”为其样本。最粗的线是最终结果。"
figure.contributions: {en: "What each hidden unit adds", zh: "各隐层单元的贡献"}
figure.contributions.caption:
  en: "Thin lines are each hidden unit's output times its weight, less their mean. Their sum is the fit, on the standardised target."
  zh: "细线是各隐层单元的输出乘以其权重，再减去均值。它们之和就是（标准化目标上的）拟合。"
figure.confusion: {en: "Confusion matrices", zh: "混淆矩阵"}
figure.confusion.caption:
  en: "Held-out rows by true and predicted class, averaged over seeds. Whatever is off the diagonal is a mistake."
  zh: "留出样本按真实类别和预测类别计数，对各种子取平均。对角线以外都是错误。"
figure.residuals: {en: "Residuals", zh: "残差"}
figure.residuals.caption:
  en: "The first seed's errors on held-out rows. A level, shapeless cloud means that no pattern was missed."
  zh: "第一个种子在留出样本上的误差。点云水平且无形状，说明没有遗漏规律。"
figure.outputs: {en: "ŷ against y", zh: "ŷ 与 y"}
figure.outputs.caption:
  en: "The median runs' outputs on training rows; perfect ones lie on the thin lines. With several classes, y = 0 shows the strongest wrong unit."
  zh: "中位运行在训练样本上的输出；完全正确的点落在细线上。多分类时，y = 0 处是最强的错误单元。"
figure.network: {en: "The learned weights", zh: "学到的权重"}
figure.network.caption:
  en: "The median run of each variant small enough to draw. Blue weights are positive and red ones negative; thicker is larger, within each layer. Inputs are taken as scaled for training, so that their weights can be compared."
  zh: "各规则的中位运行（网络过大则不画）。蓝色为正权重，红色为负权重；同一层内线越粗，绝对值越大。输入按训练时的缩放计，以便比较各权重。"
figure.filters: {en: "What the first layer looks for", zh: "第一层学到的滤波器"}
figure.filters.caption:
  en: "The weights of the first few units as pictures: blue is positive and red negative. A shared filter is the same at every position."
  zh: "前几个单元的权重图：蓝色为正，红色为负。共享滤波器在每个位置都相同。"
panel.solved_by_epochs: {en: "Solved, by epochs", zh: "按轮数"}
panel.solved_by_updates: {en: "Solved, by updates", zh: "按更新次数"}
panel.median_epochs_by_eta: {en: "Speed against η", zh: "速度随 η 的变化"}
panel.solved_by_eta: {en: "Solved within {budget} epochs", zh: "{budget} 轮内的解决比例"}
axis.epochs: {en: "epochs", zh: "轮数"}
axis.updates: {en: "updates", zh: "更新次数"}
axis.median_epochs: {en: "Median epochs", zh: "轮数中位数"}
axis.solved: {en: "Runs solved", zh: "解决比例"}
axis.train_mse: {en: "Training MSE", zh: "训练均方误差"}
axis.eta: {en: "Learning rate η", zh: "学习率 η"}
axis.validation_mse: {en: "Validation MSE", zh: "验证均方误差"}
axis.held_out.classification: {en: "Held-out accuracy", zh: "留出准确率"}
axis.held_out.regression: {en: "Held-out R²", zh: "留出 R²"}
axis.true: {en: "true", zh: "真实"}
axis.predicted: {en: "predicted", zh: "预测"}
legend.training: {en: "training", zh: "训练"}
legend.validation: {en: "validation", zh: "验证"}
legend.guess: {en: "constant guess, {score}", zh: "常数猜测，{score}"}
legend.far_guess: {en: "constant guess, {score}, off the scale", zh: "常数猜测，{score}，在图外"}
legend.epoch: {en: "epoch {epoch}", zh: "第 {epoch} 轮"}
legend.unit: {en: "one hidden unit", zh: "单个隐层单元"}
legend.sum: {en: "their sum", zh: "总和"}
replay.title: {en: "See it learn", zh: "观看学习过程"}
replay.caption:
  en: "The decision boundary through training, on the same axes as above. Dashed lines are where each first-layer hidden unit switches over."
  zh: "训练过程中的决策边界，坐标轴同上。虚线是第一隐层各单元的分界线。"
replay.play: {en: "Play", zh: "播放"}
replay.pause: {en: "Pause", zh: "暂停"}
replay.epoch: {en: "epoch", zh: "轮数"}
replay.untrained: {en: "untrained", zh: "未训练"}
replay.learning: {en: "learning", zh: "学习中"}
replay.median: {en: "median run, seed {seed}", zh: "中位运行，种子 {seed}"}
replay.failed: {en: "a failed run, seed {seed}", zh: "失败的运行，种子 {seed}"}

# A variant's settings
setting.auto_eta:
  en: "η = {eta}, chosen without the test rows"
  zh: "η = {eta}（未使用测试样本选出）"
setting.network: {en: "{shape} network of {count} parameters", zh: "{shape} 网络，{count} 个参数"}
setting.local: {en: "local {side}×{side} windows", zh: "{side}×{side} 局部连接"}
setting.shared: {en: "shared {side}×{side} filters", zh: "{side}×{side} 权共享"}
setting.activation: {en: "{unit} hidden units", zh: "隐层 {unit}"}
setting.output: {en: "{unit} output", zh: "输出 {unit}"}
setting.squared: {en: "squared error", zh: "平方误差"}
setting.cross_entropy: {en: "cross-entropy", zh: "交叉熵"}
setting.batch.1: {en: "an update a row", zh: "每个样本更新一次"}
setting.batch.full: {en: "an update an epoch", zh: "每轮更新一次"}
setting.batch.some: {en: "an update every {rows} rows", zh: "每 {rows} 个样本更新一次"}
setting.virtual: {en: "shifted copies as further rows", zh: "以平移副本作虚拟样本"}
setting.early_stopping:
  en: "stops after {patience} epochs without progress on validation rows"
  zh: "验证误差连续 {patience} 轮无改善即停止"

# A model for a table
model.use:
  en: "The model to use is {name}. To predict new rows:"
  zh: "建议使用 {name} 的模型。预测新样本："
model.doubtful:
  en: "The model to try is {name}, but it is not detectably better than a guess. To predict new rows:"
  zh: "可以试用 {name} 的模型，但它并不明显优于猜测。预测新样本："
finding.held_out.auc:
  en: "Accuracy hardly notices a rare class, so models are judged by AUC. On {rows} held-out rows {name} reached {score}; guessing gives {baseline}."
  zh: "准确率难以反映稀有类别，因此按 AUC 比较。在 {rows} 个留出样本上，{name} 达到 {score}；随机猜测为 {baseline}。"
finding.hidden_pays:
  en: "A hidden layer is worth having: recommended is detectably better than linear."
  zh: "隐层是有用的：recommended 明显优于 linear。"
finding.linear_suffices:
  en: "A hidden layer brings no detectable gain: recommended does not beat linear."
  zh: "隐层没有带来可检测的提升：recommended 并不优于 linear。"
column.auc: {en: "AUC", zh: "AUC"}
column.balanced_accuracy: {en: "balanced accuracy", zh: "平衡准确率"}
column.rmse: {en: "RMSE", zh: "RMSE"}
column.mae: {en: "MAE", zh: "MAE"}
column.file: {en: "file", zh: "文件"}
cell.compressed: {en: "range {low} to {high}, s = {spread}", zh: "范围 {low} 至 {high}，s = {spread}"}
table.recall: {en: "Recall", zh: "各类别的查全率"}
table.recall.caption:
  en: "The share of each class's held-out rows that are recognised. Balanced accuracy is the mean of a column."
  zh: "各类别的留出样本被正确识别的比例。每列的平均值即平衡准确率。"
table.models: {en: "Saved models", zh: "保存的模型"}
table.models.caption: {en: "The files are in this report's folder.", zh: "文件位于本报告的文件夹中。"}
figure.importance: {en: "Which inputs matter", zh: "哪些输入重要"}
figure.importance.caption:
  en: "How much the held-out error grows when one input is shuffled. Inputs that carry the same information can stand in for each other, and then each looks less important."
  zh: "打乱某个输入后，留出误差增大的幅度。信息相同的输入可以相互替代，因而各自显得不太重要。"
figure.calibration: {en: "Can its probabilities be believed?", zh: "概率是否可信"}
figure.calibration.caption:
  en: "Each point is a group of held-out rows. On the diagonal, what is given 80% happens 80% of the time."
  zh: "每个点代表一组留出样本。落在对角线上，表示预测概率为 80% 的事确实有 80% 发生。"
axis.held_out.auc: {en: "Held-out AUC", zh: "留出 AUC"}
axis.importance: {en: "Growth of the error", zh: "误差增幅"}
axis.stated: {en: "Probability given to {name}", zh: "给出的概率：{name}"}
axis.its_answer: {en: "its answer", zh: "所预测的类别"}
axis.observed: {en: "How often it was so", zh: "实际比例"}
setting.auto_decay: {en: "λ = {decay}, chosen within the training rows", zh: "λ = {decay}（在训练样本内选定）"}
setting.ensemble: {en: "the average of {count} narrower networks", zh: "{count} 个较窄网络的平均"}
