# Figures: titles, captions, remarks that only some panels need, and axes.
# {Fields} are filled in from the results.

figure.curves: {en: "Training error", zh: "训练误差"}
figure.curves.caption:
  en: "Lines are medians over seeds, and bands hold the middle 80%. A run that has stopped keeps its last value."
  zh: "曲线为各种子的中位数，色带包含中间 80%。已停止的运行保持最后的值。"
figure.solved: {en: "Runs solved, by epochs", zh: "按轮数看解决比例"}
figure.solved.caption:
  en: "Further left is faster, and steeper is more consistent."
  zh: "越靠左越快，越陡越稳定。"
figure.updates: {en: "Runs solved, by updates", zh: "按更新次数看解决比例"}
figure.updates.caption:
  en: "The same runs counted in weight updates. This flatters rules that update once an epoch, since each of their updates reads every row."
  zh: "同一批运行按权重更新次数计。这对每轮只更新一次的规则有利，因为它们每次更新都要读完全部样本。"
figure.eta: {en: "η during training", zh: "训练过程中的 η"}
figure.eta.caption:
  en: "The median learning rate over seeds, with the middle 80%, for the rules that change it."
  zh: "会调整学习率的各规则：各种子的中位数及中间 80%。"
figure.validation: {en: "Training and validation error", zh: "训练误差与验证误差"}
figure.validation.caption:
  en: "Medians over seeds. Where the validation error turns up while the training error falls, the network is learning noise."
  zh: "各种子的中位数。训练误差下降而验证误差回升之处，网络正在学习噪声。"
figure.sweep: {en: "Along the sweep", zh: "参数扫描"}
figure.sweep.caption: {en: "Results at every setting that was tried.", zh: "所试每种设置下的结果。"}
figure.race: {en: "Each rule across η", zh: "各规则随 η 的变化"}
figure.race.caption:
  en: "One η does not suit every rule. A ring marks a rule's best: the quickest of those that solve at least three quarters as many runs as any."
  zh: "同一个 η 并不适合所有规则。圆圈标出各规则的最佳 η：在解决次数不少于最多者四分之三的 η 中，它最快。"
figure.held_out: {en: "Held-out score", zh: "留出成绩"}
figure.held_out.caption:
  en: "Marks are means over seeds. Lines are 95% intervals, which only more rows would narrow."
  zh: "标记为各种子的平均值。横线为 95% 区间，只有增加样本才能使它变窄。"
figure.boundaries: {en: "Decision boundaries", zh: "决策边界"}
figure.boundaries.caption:
  en: "The median run. A point on another class's colour is misjudged."
  zh: "中位运行。落在其他类别颜色上的点即被判错。"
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
  en: "The median runs' outputs on training rows; perfect ones lie on the thin lines."
  zh: "中位运行在训练样本上的输出；完全正确的点落在细线上。"
figure.network: {en: "The learned weights", zh: "学到的权重"}
figure.network.caption:
  en: "The median run. Blue weights are positive and red ones negative. Inputs are taken as scaled for training, so that their weights can be compared."
  zh: "中位运行。蓝色为正权重，红色为负权重。输入按训练时的缩放计，以便比较各权重。"
figure.filters: {en: "What the first layer looks for", zh: "第一层学到的滤波器"}
figure.filters.caption:
  en: "The weights of the first few units as pictures: blue is positive and red negative."
  zh: "前几个单元的权重图：蓝色为正，红色为负。"
figure.importance: {en: "Which inputs matter", zh: "哪些输入重要"}
figure.importance.caption:
  en: "How much the held-out error grows when one input is shuffled. Inputs that carry the same information can stand in for each other, and then each looks less important."
  zh: "打乱某个输入后，留出误差增大的幅度。信息相同的输入可以相互替代，因而各自显得不太重要。"
figure.calibration: {en: "Can its probabilities be believed?", zh: "概率是否可信"}
figure.calibration.caption:
  en: "Each point is a group of held-out rows. On the diagonal, what is given 80% happens 80% of the time."
  zh: "每个点代表一组留出样本。落在对角线上，表示预测概率为 80% 的事确实有 80% 发生。"
figure.speed: {en: "The cost of reaching the goal", zh: "达到目标的代价"}
figure.speed.caption:
  en: "Bars are medians over seeds, with 95% intervals; shorter is faster."
  zh: "横条为各种子的中位数，附 95% 区间；越短越快。"
figure.success: {en: "Runs that reach the goal", zh: "达到目标的运行"}
figure.success.caption:
  en: "Each run starts from other random weights. Thin lines are 95% intervals."
  zh: "每次运行的初始权重都不同。细线为 95% 区间。"
figure.operations: {en: "Runs solved, by arithmetic", zh: "按运算量看解决比例"}
figure.operations.caption:
  en: "The runs counted in multiply-adds, which is fair to rules whose epochs differ in cost. Further left is faster."
  zh: "按乘加次数计，这对每轮开销不同的规则是公平的。越靠左越快。"
figure.surface: {en: "The error surface", zh: "误差曲面"}
figure.surface.caption:
  en: "The training MSE for each weight w and threshold θ; darker is lower. Each line is one run, and every rule starts from the same points (○)."
  zh: "权重 w 与阈值 θ 各种取值下的训练均方误差，越深越低。每条线是一次运行，各规则都从相同的点（○）出发。"
figure.final_errors: {en: "Where runs end", zh: "各次运行的最终误差"}
figure.final_errors.caption:
  en: "Each dot is one run. Dots that gather above zero are runs stuck at the same error."
  zh: "每个点是一次运行。聚在零以上某处的点，是陷在同一误差上的运行。"
figure.restarts: {en: "Starting again", zh: "多次启动"}
figure.restarts.caption:
  en: "The runs in groups, as tries of several starts each. A try succeeds if any of its starts does."
  zh: "把各次运行分组，每组算作包含多次启动的一次尝试；只要有一次启动成功，该组即成功。"
figure.hidden_space: {en: "The hidden units' space", zh: "隐层单元的空间"}
figure.hidden_space.caption:
  en: "Each row is placed by the two hidden units' outputs, in the median run."
  zh: "中位运行中，各样本按两个隐层单元的输出标出位置。"
figure.hidden_code: {en: "The hidden units' code", zh: "隐层单元的编码"}
figure.hidden_code.caption:
  en: "Each hidden unit's output for each row, in the median run. Darker is higher."
  zh: "中位运行中各隐层单元对各样本的输出，越深越大。"
figure.samples: {en: "Some of the images", zh: "部分图像"}
figure.samples.caption: {en: "Training rows, as the networks see them.", zh: "网络所看到的训练样本。"}

remark.eta: {en: "{eta}.", zh: "图中是 {eta} 的结果。"}
remark.operations: {en: "An operation is one multiply-add.", zh: "一次运算指一次乘加。"}
remark.clipped: {en: "Values below −1 are drawn at −1.", zh: "低于 −1 的值画在 −1 处。"}
remark.goal: {en: "The thin level line is the goal.", zh: "水平细线是目标。"}
remark.zero: {en: "Zero lies on the floor.", zh: "零画在底边。"}
remark.standardised: {en: "The target is standardised.", zh: "目标已标准化。"}
remark.kept:
  en: "A dot marks the median epoch that early stopping went back to."
  zh: "圆点标出早停所退回的轮数（中位数）。"
remark.diverged:
  en: "A cross marks the epoch by which most runs had diverged, and so left the chart."
  zh: "叉号标出多数运行发散、曲线离开图面的轮数。"
remark.failures:
  en: "A line that stays below 100% has runs that never got there."
  zh: "曲线达不到 100%，说明有运行始终未解决。"
remark.lines: {en: "Bands are 95% intervals.", zh: "色带为 95% 区间。"}
remark.gaps:
  en: "A point is missing where most runs went unsolved or diverged."
  zh: "缺失的点表示多数运行未解决或发散。"
remark.heat: {en: "Darker is better.", zh: "颜色越深越好。"}
remark.dashes:
  en: "A dash means that most runs went unsolved or diverged."
  zh: "短横表示多数运行未解决或发散。"
remark.trials:
  en: "These are trial seeds, with {budget} epochs each."
  zh: "图中是试验种子，每次至多 {budget} 轮。"
remark.minima: {en: "Stars are minima, with their MSE.", zh: "星号是极小点，旁边标有其均方误差。"}
remark.readout:
  en: "The colours show how the output unit divides this space."
  zh: "底色表示输出单元如何划分这个空间。"
remark.named_points: {en: "Beside each point are the row's inputs.", zh: "各点旁标有该样本的输入。"}
remark.class_columns: {en: "Each column is one class.", zh: "每一列是一个类别。"}
remark.shared: {en: "A shared filter is the same at every position.", zh: "共享滤波器在每个位置都相同。"}
remark.diagram:
  en: "Within a layer, a thicker line is a larger weight."
  zh: "同一层内，线越粗绝对值越大。"
remark.grid:
  en: "Within a block of the grid, a stronger colour is a larger weight."
  zh: "同一色块区内，颜色越深绝对值越大。"
remark.grid_outputs:
  en: "Rows with → hold the weights to the outputs."
  zh: "带 → 的行是连向输出的权重。"
remark.rival_unit:
  en: "The marks at y = 0 are each row's strongest wrong unit."
  zh: "y = 0 处是各样本最强的错误单元。"
remark.bars_are_operations:
  en: "An operation is one multiply-add. The epochs are given beside each bar."
  zh: "一次运算指一次乘加。横条旁标出的是轮数。"
remark.far_guess:
  en: "A constant guess gets {score}, far to the left."
  zh: "常数猜测为 {score}，远在图的左侧之外。"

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
axis.held_out.auc: {en: "Held-out AUC", zh: "留出 AUC"}
axis.importance: {en: "Growth of the error", zh: "误差增幅"}
axis.stated: {en: "Probability given to {name}", zh: "给出的概率：{name}"}
axis.its_answer: {en: "its answer", zh: "所预测的类别"}
axis.observed: {en: "How often it was so", zh: "实际比例"}
axis.operations: {en: "operations", zh: "运算量"}
axis.median_operations: {en: "Median operations", zh: "运算量中位数"}
axis.final_mse: {en: "Training MSE at the end", zh: "最终的训练均方误差"}
axis.starts: {en: "starts in a try", zh: "每组的启动次数"}
axis.tries_solved: {en: "Tries solved", zh: "成功的比例"}
axis.hidden_unit: {en: "hidden unit", zh: "隐层单元"}

short.median_epochs: {en: "epochs", zh: "轮数"}
short.median_operations: {en: "operations", zh: "运算量"}
short.solved: {en: "solved", zh: "解决比例"}
short.held_out.classification: {en: "held-out accuracy", zh: "留出准确率"}
short.held_out.regression: {en: "held-out R²", zh: "留出 R²"}
short.train_mse: {en: "training MSE", zh: "训练误差"}
short.validation_mse: {en: "validation MSE", zh: "验证误差"}

legend.training: {en: "training", zh: "训练"}
legend.validation: {en: "validation", zh: "验证"}
legend.guess: {en: "constant guess, {score}", zh: "常数猜测，{score}"}
legend.epoch: {en: "epoch {epoch}", zh: "第 {epoch} 轮"}
legend.unit: {en: "one hidden unit", zh: "单个隐层单元"}
legend.sum: {en: "their sum", zh: "总和"}
legend.unsolved: {en: "mostly unsolved", zh: "多数未解决"}
legend.diverged: {en: "{name} diverged in epoch {epoch}", zh: "{name} 在第 {epoch} 轮发散"}
legend.never: {en: "never solved", zh: "从未解决"}
