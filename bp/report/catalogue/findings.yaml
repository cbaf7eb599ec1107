# Answers and findings. A message that starts with a space continues another.
# {Fields} are filled in from the results.

phrase.share: {en: "{count} of {runs} runs", zh: "{runs} 次运行中有 {count} 次"}
phrase.one_epoch: {en: "{count} epoch", zh: "{count} 轮"}
phrase.epochs: {en: "{count} epochs", zh: "{count} 轮"}
phrase.at_eta: {en: "{epochs} at η = {eta}", zh: "{epochs}，η = {eta}"}
phrase.held_out: {en: "held-out ones", zh: "留出样本"}

eta.best: {en: "With each rule at its best η", zh: "各规则都取最佳 η 时"}
eta.shared: {en: "At η = {eta}", zh: "η = {eta} 时"}
eta.auto: {en: "With η chosen by trials", zh: "η 由试验选出时"}
eta.own: {en: "With each rule's own η", zh: "各规则用各自的 η 时"}
eta.swept: {en: "In these runs", zh: "在这些运行中"}
eta.shared_by_some:
  en: "At η = {eta} for the rules that have one"
  zh: "有 η 的规则取 η = {eta} 时"

least.epochs: {en: "the fewest epochs", zh: "轮数最少"}
least.operations: {en: "the least arithmetic", zh: "运算量最少"}

less.epochs: {en: "fewer epochs", zh: "轮数更少"}
less.operations: {en: "less arithmetic", zh: "运算量更少"}

fastest.epochs:
  en: "needed the fewest epochs, with a median of {epochs}"
  zh: "所需轮数最少（中位数为 {epochs}）"
fastest.operations:
  en: "needed the least arithmetic, and took a median of {epochs}"
  zh: "所需运算量最少（训练时长的中位数为 {epochs}）"

score.classification: {en: "{score} right", zh: "准确率为 {score}"}
score.regression: {en: "an R² of {score}", zh: "R² 为 {score}"}
score.auc: {en: "an AUC of {score}", zh: "AUC 为 {score}"}

solving.always: {en: "{names} solved it in every run", zh: "{names} 每次都能解决"}
solving.never:
  en: "{names} never solved it in {budget} epochs"
  zh: "{names} 在 {budget} 轮内从未解决"
solving.first: {en: "{name} solved it in {share}", zh: "{name} 在 {share} 解决"}
solving.next: {en: "{name} in {share}", zh: "{name} 在 {share} 解决"}

against.score.better: {en: "{names} did better than {rival}", zh: "{names} 优于 {rival}"}
against.score.same:
  en: "{names} did not differ detectably from {rival}"
  zh: "{names} 与 {rival} 没有明显差别"
against.score.worse: {en: "{names} did worse than {rival}", zh: "{names} 不如 {rival}"}
against.solved.better:
  en: "{names} reached the goal more often than {rival}"
  zh: "{names} 比 {rival} 更常达到目标"
against.solved.same:
  en: "{names} did not differ detectably in reliability from {rival}"
  zh: "{names} 达到目标的次数与 {rival} 没有明显差别"
against.solved.worse:
  en: "{names} reached the goal less often than {rival}"
  zh: "{names} 达到目标的次数少于 {rival}"
against.epochs.better:
  en: "{names} needed fewer epochs than {rival}"
  zh: "{names} 所需轮数少于 {rival}"
against.epochs.same:
  en: "{names} did not differ detectably in speed from {rival}"
  zh: "{names} 的速度与 {rival} 没有明显差别"
against.epochs.worse:
  en: "{names} needed more epochs than {rival}"
  zh: "{names} 所需轮数多于 {rival}"
against.operations.better:
  en: "{names} needed less arithmetic than {rival}"
  zh: "{names} 所需运算量少于 {rival}"
against.operations.same:
  en: "{names} did not differ detectably in speed from {rival}"
  zh: "{names} 的速度与 {rival} 没有明显差别"
against.operations.worse:
  en: "{names} needed more arithmetic than {rival}"
  zh: "{names} 所需运算量多于 {rival}"
against.unsure:
  en: "{names} came out far from {rival}, but the runs are too few or too varied to be sure"
  zh: "{names} 与 {rival} 相差很大，但运行次数太少或波动太大，尚不能确定"

answer.fastest.use:
  en: "Use {name}: {eta}, it {fastest}."
  zh: "建议用 {name}：{eta}，它 {fastest}。"
answer.fastest.clear: {en: "{eta}, {name} {fastest}.", zh: "{eta}，{name} {fastest}。"}
answer.fastest.tied:
  en: "{eta}, {names} needed {least}, with no detectable difference between them."
  zh: "{eta}，{names} 所需 {least}，彼此没有明显差别。"
answer.fastest.unsure:
  en: "{eta}, {name} {fastest}, but not every rival is clearly slower."
  zh: "{eta}，{name} {fastest}，但并非明显快于其余每一项。"
answer.fastest.too_few:
  en: "{eta}, {name} {fastest}, but there are too few runs to be sure."
  zh: "{eta}，{name} {fastest}，但运行次数太少，尚不能确定。"
answer.fastest.alone:
  en: "{name} reached the goal in a median of {epochs}."
  zh: "{name} 达到目标所需的中位数为 {epochs}。"
answer.unreliable:
  en: " Not every run gets there, though: {shares}."
  zh: "但并非每次都成功：{shares}。"
answer.best.use:
  en: "Use {name}: it did best on held-out rows, with {score}."
  zh: "建议用 {name}：它在留出样本上表现最好，{score}。"
answer.best.tied:
  en: "{name} did best on held-out rows, with {score}, but not detectably better than {others}."
  zh: "{name} 在留出样本上成绩最高（{score}），但并不明显优于 {others}。"
answer.best.unsure:
  en: "{name} did best on held-out rows, with {score}, but not every rival is clearly worse."
  zh: "{name} 在留出样本上成绩最高（{score}），但并非明显优于其余每一项。"
answer.best.alone:
  en: "On held-out rows, {name} got {score}; a constant guess gets {guess}."
  zh: "在留出样本上，{name} 的 {score}；常数猜测为 {guess}。"
answer.best.guess:
  en: "On {rows} held-out rows, nothing is detectably better than a constant guess ({guess}). The best was {name}, with {score}."
  zh: "在 {rows} 个留出样本上，没有哪一项明显优于常数猜测（{guess}）。成绩最高的是 {name}，{score}。"
answer.none_solved:
  en: "{eta}, nothing here reached the goal in half its runs."
  zh: "{eta}，没有哪一项能在半数运行中达到目标。"
answer.lowest_error:
  en: "{name} ended with the lowest training MSE, a median of {mse}. No rows were held out to test it."
  zh: "{name} 最终的训练均方误差最低，中位数为 {mse}。没有留出样本可供检验。"
answer.all_diverged: {en: "Every run diverged. Try a lower η.", zh: "所有运行都发散了，请减小 η。"}
answer.fastest.tied_many:
  en: "{eta}, {name} {fastest}. It was not detectably ahead of {others}."
  zh: "{eta}，{name} {fastest}，但并不明显快于 {others}。"
answer.unreliable.one: {en: " It got there in {share}.", zh: "{share} 达到目标。"}
answer.overruled.guess:
  en: "{eta}, {name} fits these rows with {least}, but on {rows} no rule detectably beats a constant guess."
  zh: "{eta}，{name} 拟合这些样本所需 {least}，但在 {rows} 上，没有哪种规则明显优于常数猜测。"
answer.overruled.best:
  en: "{eta}, {name} fits these rows with {least}, but on {rows} {best} scores highest, with {score}."
  zh: "{eta}，{name} 拟合这些样本所需 {least}，但在 {rows} 上 {best} 成绩最高，{score}。"

topic.updates:
  en: "{eta}, the median number of updates was {counts}."
  zh: "{eta}，更新次数的中位数：{counts}。"
topic.held_out.classification:
  en: "In held-out accuracy, {clauses}."
  zh: "就留出准确率而言，{clauses}。"
topic.held_out.regression: {en: "In held-out R², {clauses}.", zh: "就留出 R² 而言，{clauses}。"}
topic.held_out.auc: {en: "In held-out AUC, {clauses}.", zh: "就留出 AUC 而言，{clauses}。"}
topic.too_small:
  en: " {values} is too small: most runs did not get there in {budget} epochs."
  zh: "{values} 太小：多数运行在 {budget} 轮内达不到目标。"
topic.too_large:
  en: " {values} is too large: most runs never got there."
  zh: "{values} 太大：多数运行始终达不到目标。"
topic.restarts:
  en: "{eta}, one start of {name} reached the goal in {once}. Allowing {starts} starts, {solved} of {tries} tries did."
  zh: "{eta}，{name} 只启动一次，{once} 达到目标；允许启动 {starts} 次，则 {tries} 组中有 {solved} 组达到。"
topic.minima:
  en: "The error has {count} minima, at an MSE of {errors}."
  zh: "误差曲面有 {count} 个极小点，均方误差分别为 {errors}。"
topic.deepest:
  en: " {eta}, the deepest was reached by {shares}."
  zh: "{eta}，到达最深处的情况：{shares}。"
topic.one_minimum:
  en: "Where these runs went, the error has no second minimum to stick in."
  zh: "在这些运行经过的范围内，误差曲面没有第二个极小点。"
topic.overtraining:
  en: "{name} learns the noise: its validation error is lowest at epoch {epoch}, and ends {factor} times as high."
  zh: "{name} 学到了噪声：验证误差在第 {epoch} 轮最低，最终升至其 {factor} 倍。"
topic.contributions:
  en: "Each hidden unit adds one smooth step along {x}: {steps}."
  zh: "每个隐层单元沿 {x} 贡献一个平滑的台阶：{steps}。"
topic.rise: {en: "a rise near {x}", zh: "在 {x} 附近上升"}
topic.fall: {en: "a fall near {x}", zh: "在 {x} 附近下降"}
topic.their_sum:
  en: " Added up, they fit held-out rows with an R² of {score}."
  zh: "它们相加后，在留出样本上的 R² 为 {score}。"
topic.separated:
  en: "No straight line separates the classes among the inputs, but in the space of the {units} hidden units one does. {eta}, {share} reached the goal."
  zh: "在输入空间中没有直线能分开两类，但在 {units} 个隐层单元的空间中可以。{eta}，{share} 达到目标。"
topic.not_separated:
  en: "No straight line separates the classes among the inputs, and in the median run the {units} hidden units did not mend that. {eta}, {share} reached the goal."
  zh: "在输入空间中没有直线能分开两类；中位运行的 {units} 个隐层单元也未能做到。{eta}，{share} 达到目标。"
topic.code.binary:
  en: "The {units} hidden units found a binary code: rounded to 0 or 1, they give the {rows} rows {patterns} different patterns."
  zh: "{units} 个隐层单元找到了一种二进制编码：取整为 0 或 1 后，{rows} 个样本得到 {patterns} 种不同的模式。"
topic.code.graded:
  en: "The {units} hidden units tell all {rows} rows apart, partly by values between 0 and 1: rounded, they give only {patterns} patterns."
  zh: "{units} 个隐层单元能区分全部 {rows} 个样本，但部分依靠 0 与 1 之间的取值：取整后只有 {patterns} 种模式。"
topic.code.none:
  en: "The {units} hidden units found no code that gets all {rows} rows right; rounded, they give {patterns} patterns."
  zh: "{units} 个隐层单元没有找到能判对全部 {rows} 个样本的编码；取整后有 {patterns} 种模式。"
topic.parameters:
  en: " It has {ours} parameters against {theirs}."
  zh: "两者的参数个数分别为 {ours} 和 {theirs}。"
topic.count_for: {en: "{count} for {name}", zh: "{name} 为 {count}"}
topic.clauses: {en: "{eta}, {clauses}.", zh: "{eta}，{clauses}。"}
topic.about: {en: "For {name}: {text}", zh: "对于 {name}：{text}"}

finding.stopped:
  en: "Training stopped soonest for {first}, after a median of {fewest} epochs, and latest for {last}, after {most}."
  zh: "{first} 最先结束训练，轮数中位数为 {fewest}；{last} 最后结束，为 {most}。"
finding.undecided:
  en: " It was also ahead of {names}, but those results vary too much to be sure."
  zh: "它也领先于 {names}，但这些结果波动太大，尚不能确定。"
finding.tied: {en: " It was not detectably ahead of {names}.", zh: "它并不明显优于 {names}。"}
finding.edge:
  en: "For {names}, the best η is at the edge of the range tried."
  zh: "{names} 的最佳 η 位于所试范围的边缘。"
finding.held_out.classification:
  en: "On {rows} held-out rows {name} got {score} right; always guessing the commonest class gets {baseline}."
  zh: "在 {rows} 个留出样本上，{name} 的准确率为 {score}；总猜最多的类别可得 {baseline}。"
finding.held_out.regression:
  en: "On {rows} held-out rows {name} reached an R² of {score}; always guessing the mean gives 0."
  zh: "在 {rows} 个留出样本上，{name} 的 R² 为 {score}；总猜均值则为 0。"
finding.like_guessing: {en: " That difference could be chance.", zh: "这一差别可能只是偶然。"}
finding.worse: {en: " It was detectably ahead of {names}.", zh: "它明显优于 {names}。"}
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
  en: "These columns are not used as inputs: {names}. To use one, give keep=[NAME]."
  zh: "这些列未用作输入：{names}。如需使用，请指定 keep=[列名]。"
finding.overtrained:
  en: "The validation error ended well above its lowest point, a sign of learning noise, for {names}."
  zh: "{names} 的验证误差最终明显高于其最低点，说明学到了噪声。"
finding.not_overtrained: {en: "No overtraining appeared for {names}.", zh: "{names} 未出现过拟合。"}
finding.diverged: {en: "The weights grew without bound for {names}.", zh: "{names} 的权重发散了。"}
finding.no_model:
  en: " That leaves no model for {names}; try a lower eta."
  zh: "因此 {names} 没有模型；请减小 eta。"
finding.one_class:
  en: "Some networks ended up giving every row the same class: {names}."
  zh: "有些网络最终把所有样本都判为同一类：{names}。"
finding.skipped:
  en: "This study leaves out {names}, as a perceptron cannot predict numbers."
  zh: "感知机不能预测数值，因此未包含 {names}。"
finding.wild:
  en: "The table has a value far from the rest of its column; see “The data” below."
  zh: "表中有数值远离同列其他值，见下文“数据”。"
finding.held_out.auc:
  en: "Accuracy hardly notices a rare class, so models are judged by AUC. On {rows} held-out rows {name} reached {score}; guessing gives {baseline}."
  zh: "准确率难以反映稀有类别，因此按 AUC 比较。在 {rows} 个留出样本上，{name} 达到 {score}；随机猜测为 {baseline}。"
finding.hidden_pays:
  en: "A hidden layer is worth having: the recommended network is detectably better than the linear model."
  zh: "隐层是有用的：推荐网络明显优于线性模型。"
finding.linear_suffices:
  en: "A hidden layer brings no detectable gain: the recommended network does not beat the linear model."
  zh: "隐层没有带来明显提升：推荐网络并不优于线性模型。"
finding.took:
  en: "{eta}, {name} took a median of {epochs}."
  zh: "{eta}，{name} 所需的中位数为 {epochs}。"
finding.factor.epochs:
  en: " Next came {name}, which took {factor} as many and was slower on {slower} of the seeds."
  zh: "其次是 {name}，轮数是它的 {factor}，在 {slower} 的种子上更慢。"
finding.factor.operations:
  en: " Next came {name}, which needed {factor} as much arithmetic, and more on {slower} of the seeds."
  zh: "其次是 {name}，运算量是它的 {factor}，在 {slower} 的种子上更多。"
finding.dear:
  en: "Speed is counted in arithmetic here, because an epoch costs {factor} times as much for {dear} as for {cheap}."
  zh: "这里按运算量比较速度，因为 {dear} 每轮的运算量是 {cheap} 的 {factor} 倍。"
finding.wild_fit:
  en: "{names} fitted the training rows, but did worse than a constant guess on held-out ones. Early stopping or weight decay may tame that."
  zh: "{names} 拟合了训练样本，在留出样本上却不如常数猜测。可以尝试早停或权重衰减。"
finding.tested_at: {en: "{eta}, {text}", zh: "{eta}，{text}"}
