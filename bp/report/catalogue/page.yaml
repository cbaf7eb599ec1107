# The page's headings, tables and settings.
# {Fields} are filled in from the results.

list.comma: {en: ", ", zh: "、"}
list.semicolon: {en: "; ", zh: "；"}
list.space: {en: " ", zh: ""}
list.others: {en: "{count} more", zh: "另外 {count} 个"}
list.and: {en: "{first} and {last}", zh: "{first}、{last}"}
list.or: {en: "{first} or {last}", zh: "{first} 或 {last}"}
list.range: {en: "{first} to {last}", zh: "{first} 至 {last}"}

name.aside: {en: "{name} ({aside})", zh: "{name}（{aside}）"}
name.with: {en: "{name} with {setting}", zh: "{name}（{setting}）"}
name.every_setting: {en: "{name} at every setting", zh: "各种设置下的 {name}"}
name.some_settings:
  en: "{name} at {count} of its {total} settings"
  zh: "{name} 的 {total} 种设置中的 {count} 种"
name.many: {en: "{count} of the {total} settings", zh: "{total} 种设置中的 {count} 种"}

key.hidden: {en: "hidden units", zh: "隐层单元数"}
key.one_unit: {en: "{count} hidden unit", zh: "{count} 个隐层单元"}
key.units: {en: "{count} hidden units", zh: "{count} 个隐层单元"}

page.question:
  en: "Which training rule should I use, and how sure is that?"
  zh: "该用哪种训练规则？有多大把握？"
page.goal:
  en: "{eta}, over all seeds. Solved means a training MSE below {goal}. "
  zh: "{eta}，汇总全部种子。“解决”指训练均方误差低于 {goal}。"
page.perceptron_goal:
  en: "A perceptron needs an epoch without a mistake. "
  zh: "感知机须有一轮没有错误。"
page.rules:
  en: "w is any weight or threshold, and Eₖ is the error on row k. A sum runs over the m rows of one update."
  zh: "w 表示任一权重或阈值，Eₖ 是第 k 个样本的误差；求和遍及一次更新所用的 m 个样本。"
page.downloads: {en: "Download:", zh: "下载："}
page.versions: {en: "Versions", zh: "版本"}
page.config: {en: "The resolved config", zh: "完整配置"}
page.weights: {en: "Weights and thresholds", zh: "权重与阈值"}
page.weights.method:
  en: "A unit multiplies each value on the left by the weight in its column, adds these up, subtracts its threshold, and applies its function. Take the inputs as they stand in the table: their scaling is built into the weights. An input such as colour=red is 1 or 0."
  zh: "每个单元把左侧各值乘以该列的权重后求和，减去阈值，再代入激活函数。输入直接取表中的原始值，缩放已并入权重。形如“颜色=红”的输入取 1 或 0。"
page.omitted: {en: "Not shown here: {names}.", zh: "此处未显示：{names}。"}
page.lead: {en: "{title}.", zh: "{title}。"}
page.method:
  en: "Each run starts from its own random weights, and an unsolved run counts as slower than any solved one. Ranges in brackets and in small figures are 95% intervals. A difference is called detectable only if it survives a paired test that allows for the number of comparisons. This command makes the same report again:"
  zh: "每次运行都从各自的随机权重出发；未解决的运行视为比任何已解决的运行都慢。括号内和小字中的范围是 95% 区间。只有通过配对检验（已按比较次数校正）的差异才称为明显。用下面的命令可以得到同一份报告："
page.reading: {en: "The data", zh: "数据"}
page.figures: {en: "Figures", zh: "图"}
page.tables: {en: "More tables", zh: "更多表格"}
page.settings: {en: "Settings", zh: "设置"}
page.beside:
  en: "{name} (too large for the page; it is in the report's folder)"
  zh: "{name}（文件过大，见报告所在文件夹）"
page.weights.of: {en: "{name}: the median run, seed {seed}", zh: "{name}：中位运行，种子 {seed}"}
page.weights.range:
  en: " If a value lies d outside its input's range, use the end of the range, moved outwards by s · ln(1 + d / s)."
  zh: "若取值超出该输入的范围 d，则改用该端点再向外移动 s · ln(1 + d / s)。"
page.every_setting: {en: "A table of every setting", zh: "全部设置的结果"}

section.rules: {en: "The rules", zh: "更新规则"}
section.reproduce: {en: "Reproduce", zh: "复现"}
section.answers: {en: "Answers", zh: "结论"}

protocol.none: {en: "No rows are held out.", zh: "未留出测试样本。"}
protocol.leave_one_out: {en: "Held-out scores leave out each row in turn.", zh: "留出成绩由留一法得到。"}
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
  en: "Of the {rows} rows that a saved model is given, it learns from {learned}; the other {validation} only measure the validation error."
  zh: "保存的模型共得到 {rows} 个样本，只用 {learned} 个学习，其余 {validation} 个仅用于计算验证误差。"
protocol.for: {en: "{text} This applies to {names}.", zh: "{text}这适用于 {names}。"}
protocol.holdout.once:
  en: "Networks learn from {rows} rows drawn at random, and are tested on the rest."
  zh: "网络用随机抽取的 {rows} 个样本训练，用其余样本测试。"

terminal.kept:
  en: "This run replaced or dropped {models}. The earlier files are kept in {folder}, with the config that made them."
  zh: "本次运行替换或删去了 {models}。原有文件及其配置保存在 {folder}。"

model.use:
  en: "The model to use is {name}. To predict new rows:"
  zh: "建议使用 {name} 的模型。预测新样本："
model.doubtful:
  en: "The model to try is {name}, but it is not detectably better than a guess. To predict new rows:"
  zh: "可以试用 {name} 的模型，但它并不明显优于猜测。预测新样本："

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
column.one_class: {en: "of all these, giving one class", zh: "其中只预测一类的"}
column.row: {en: "row", zh: "样本"}
column.auc: {en: "AUC", zh: "AUC"}
column.balanced_accuracy: {en: "balanced accuracy", zh: "平衡准确率"}
column.rmse: {en: "RMSE", zh: "RMSE"}
column.mae: {en: "MAE", zh: "MAE"}
column.file: {en: "file", zh: "文件"}
column.operations: {en: "median operations", zh: "运算量中位数"}
column.predicted: {en: "{target}, as predicted by {name}", zh: "{name} 预测的 {target}"}

cell.edge: {en: "edge of the range", zh: "范围边缘"}
cell.no_eta: {en: "none solves it", zh: "均未解决"}
cell.within: {en: "in {budget} epochs", zh: "{budget} 轮内"}
cell.threshold: {en: "threshold", zh: "阈值"}
cell.function: {en: "function", zh: "激活函数"}
cell.if_missing: {en: "{value} if missing", zh: "缺失时取 {value}"}
cell.compressed:
  en: "range {low} to {high}, s = {spread}"
  zh: "范围 {low} 至 {high}，s = {spread}"
cell.has_no_eta: {en: "has none", zh: "无 η"}

status.solved: {en: "solved", zh: "已解决"}
status.max_epochs: {en: "out of epochs", zh: "轮数用尽"}
status.early_stopped: {en: "stopped early", zh: "早停"}
status.stalled: {en: "stalled", zh: "停滞"}
status.diverged: {en: "diverged", zh: "发散"}

table.race: {en: "Each rule at its best η", zh: "各规则取最佳 η"}
table.race.caption:
  en: "η was chosen on trial seeds, and these runs use other ones."
  zh: "η 在试验种子上选出，这里的运行使用另一批种子。"
table.wins: {en: "Who wins", zh: "两两胜率"}
table.wins.caption:
  en: "{eta}: how often the row's entry needs {least} than the one with the column's number, on the same seed. A tie counts half. Unlike the findings, these intervals make no allowance for the number of pairs."
  zh: "{eta}：同一种子下，该行比该列编号所指的一项 {least} 的比例，平局计一半。与结论不同，这些区间未按比较次数校正。"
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
table.predictions: {en: "Predictions for the rows without a label", zh: "对无标记样本的预测"}
table.predictions.caption:
  en: "Up to 40 rows, with their first ten inputs. The file in predictions/ has every row and every model."
  zh: "至多列出 40 个样本及其前 10 个输入。predictions/ 中的文件包含全部样本和全部模型的预测。"
table.recall: {en: "Recall", zh: "各类别的查全率"}
table.recall.caption:
  en: "The share of each class's held-out rows that are recognised. Balanced accuracy is the mean of a column."
  zh: "各类别的留出样本被正确识别的比例。每列的平均值即平衡准确率。"
table.models: {en: "Saved models", zh: "保存的模型"}
table.models.caption: {en: "The files are in this report's folder.", zh: "文件位于本报告的文件夹中。"}
table.outputs: {en: "y and ŷ for each row", zh: "各样本的 y 与 ŷ"}
table.outputs.caption: {en: "The outputs of the median runs.", zh: "各中位运行的输出。"}

player.title: {en: "See it learn", zh: "观看学习过程"}
player.dataset: {en: "data set", zh: "数据集"}
player.rule: {en: "rule", zh: "规则"}
player.run: {en: "run", zh: "运行"}
player.play: {en: "Play", zh: "播放"}
player.pause: {en: "Pause", zh: "暂停"}
player.epoch: {en: "epoch", zh: "轮数"}
player.untrained: {en: "untrained", zh: "未训练"}
player.learning: {en: "learning", zh: "学习中"}
player.typical: {en: "the median one, seed {seed}", zh: "中位运行，种子 {seed}"}
player.failed: {en: "a failed one, seed {seed}", zh: "失败的运行，种子 {seed}"}
player.boundary: {en: "Decision boundary", zh: "决策边界"}
player.units: {en: "Hidden units", zh: "隐层单元"}
player.units.caption:
  en: "Each square is one unit's output over the same plane: darker is higher. A dashed line on the left is where a unit switches over."
  zh: "每个方块是一个单元在同一平面上的输出，颜色越深输出越大。左图中的虚线是各单元的分界线。"
player.no_units: {en: "This network has none.", zh: "该网络没有隐层。"}
player.error: {en: "Training MSE, and how all seeds fared", zh: "训练均方误差与全部种子的结果"}
player.error.caption:
  en: "The line is this run, and the band holds the middle 80% of all runs."
  zh: "曲线是本次运行，色带包含全部运行的中间 80%。"
player.missed: {en: "never", zh: "未达到"}
player.solved: {en: "{share} reached the goal.", zh: "{share} 达到目标。"}
player.median: {en: " The median run took {epochs}.", zh: "中位数为 {epochs}。"}
player.held_out: {en: " Held-out accuracy is {score}.", zh: "留出准确率为 {score}。"}
player.stopped:
  en: "training stopped after a median of {count} epochs."
  zh: "训练停止时的轮数中位数为 {count}。"
player.dots.goal:
  en: "Each dot below is one seed, at the epoch when it reached the goal."
  zh: "下方每个点是一个种子，位于它达到目标的那一轮。"
player.dots.stop:
  en: "Each dot below is one seed, at the epoch when it stopped."
  zh: "下方每个点是一个种子，位于它停止的那一轮。"
player.eta: {en: "At η = {eta}, {text}", zh: "η = {eta} 时，{text}"}

setting.auto_eta: {en: "η = {eta}, chosen without the test rows", zh: "η = {eta}（未使用测试样本选出）"}
setting.network: {en: "{shape} network of {count} parameters", zh: "{shape} 网络，{count} 个参数"}
setting.local:
  en: "{count} local {side}×{side} units at each position"
  zh: "每个位置 {count} 个 {side}×{side} 局部连接单元"
setting.shared:
  en: "{count} shared {side}×{side} filters"
  zh: "{count} 个 {side}×{side} 共享滤波器"
setting.activation: {en: "{unit} hidden units", zh: "隐层 {unit}"}
setting.output: {en: "{unit} output", zh: "输出 {unit}"}
setting.squared: {en: "squared error", zh: "平方误差"}
setting.cross_entropy: {en: "cross-entropy", zh: "交叉熵"}
setting.batch.1: {en: "an update a row", zh: "每个样本更新一次"}
setting.batch.full: {en: "an update an epoch", zh: "每轮更新一次"}
setting.batch.some: {en: "an update every {rows} rows", zh: "每 {rows} 个样本更新一次"}
setting.virtual: {en: "shifted copies as further rows", zh: "以平移副本作虚拟样本"}
setting.auto_decay:
  en: "λ = {decay}, chosen within the training rows"
  zh: "λ = {decay}（在训练样本内选定）"
setting.ensemble: {en: "the average of {count} narrower networks", zh: "{count} 个较窄网络的平均"}
setting.pool:
  en: "{side}×{side} max pooling of {count} channels"
  zh: "对 {count} 个通道做 {side}×{side} 最大汇合"
setting.stops: {en: "stops {ways}, whichever comes first", zh: "停止条件（先到为准）：{ways}"}
setting.stops_one: {en: "stops {ways}", zh: "停止条件：{ways}"}

stop.goal: {en: "at a training MSE below {goal}", zh: "训练均方误差低于 {goal}"}
stop.no_mistake: {en: "after an epoch without a mistake", zh: "某一轮没有错误"}
stop.early:
  en: "after {patience} epochs without progress on validation rows"
  zh: "验证误差连续 {patience} 轮无改善"
stop.stalled: {en: "when no step lowers the error", zh: "任何一步都不能降低误差"}
stop.budget: {en: "at epoch {epochs}", zh: "达到第 {epochs} 轮"}
