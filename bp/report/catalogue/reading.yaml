# How a table was read, in each language. {fields} are filled in from the table.

reading.rows: {en: "Rows", zh: "样本"}
reading.labelled: {en: "{count} with a label", zh: "{count} 个有标记"}
reading.test_rows: {en: "{count} more in the test file", zh: "测试文件中另有 {count} 个"}
reading.unlabelled:
  en: "{count} without, which are predicted and not trained on"
  zh: "{count} 个无标记，只预测、不参与训练"
reading.missing:
  en: "missing cells: {count}, filled with the training rows' mean"
  zh: "{count} 个缺失值，以训练样本的均值填补"
reading.target: {en: "Target", zh: "目标"}
reading.classification:
  en: "{name}, with the classes {classes}"
  zh: "{name}，类别为 {classes}"
reading.regression: {en: "{name}, a number (regression)", zh: "{name}，数值（回归）"}
reading.several_targets: {en: "{name}, each a number (regression)", zh: "{name}，均为数值（回归）"}
reading.held_out: {en: "Held out", zh: "留出方式"}
reading.in_file: {en: "{file}: {text}", zh: "{file}：{text}"}
reading.numeric: {en: "Numbers", zh: "数值属性"}
reading.categorical: {en: "Categories", zh: "离散属性"}
reading.dropped: {en: "Left out", zh: "未使用"}
reading.note: {en: "Note", zh: "说明"}
dropped.ignored: {en: "as asked", zh: "按要求忽略"}
dropped.empty: {en: "empty", zh: "空列"}
dropped.date: {en: "a date", zh: "日期"}
dropped.time: {en: "the time", zh: "时间"}
dropped.subject: {en: "the subject", zh: "个体标识"}
dropped.row_number: {en: "a row number", zh: "行号"}
dropped.identifier: {en: "an identifier", zh: "标识符"}
dropped.free_text: {en: "free text", zh: "自由文本"}
separator.tab: {en: "tabs", zh: "制表符"}
separator.semicolon: {en: "semicolons", zh: "分号"}
separator.comma: {en: "commas", zh: "逗号"}
separator.bar: {en: "vertical bars", zh: "竖线"}
separator.space: {en: "spaces", zh: "空格"}
separator.full-width comma: {en: "full-width commas", zh: "全角逗号"}
note.text_format:
  en: "Read as {encoding} text, separated by {separator}."
  zh: "按 {encoding} 编码读取，以{separator}分隔。"
note.named_format:
  en: "Read as {format}, in {encoding} text."
  zh: "按 {format} 格式读取，编码为 {encoding}。"
note.guessed_encoding:
  en: "The encoding {encoding} is a guess. If names look wrong, give the right one, such as encoding=gbk or encoding=cp1252."
  zh: "编码 {encoding} 是推测的。如果名称显示为乱码，请指定正确的编码，如 encoding=gbk 或 encoding=cp1252。"
note.weights_ignored:
  en: "Rows have weights, first on line {line}. They are not used: every row counts the same."
  zh: "样本带有权重（最早见于第 {line} 行）。权重未被使用，各样本同等对待。"
note.single_row_class:
  en: "The class {value} has a single row (line {line}), so it cannot be scored: no network is both trained and tested on it."
  zh: "类别 {value} 只有一个样本（第 {line} 行），无法既用于训练又用于测试，因此不能评估。"
note.test_only_class:
  en: "The class {value} (line {line}) is not in the training table, so its rows count as mistakes."
  zh: "类别 {value}（第 {line} 行）未出现在训练表中，其样本均计为预测错误。"
note.unread_date:
  en: "{column} has cells that are not dates, such as {value} on line {line}. Their time counts as missing (cells: {count})."
  zh: "{column} 有 {count} 个取值不是日期（如第 {line} 行的 {value}），其时间按缺失处理。"
note.sheet: {en: "Read from the sheet “{name}”.", zh: "读取工作表“{name}”。"}
note.one_of_sheets:
  en: "Read from the sheet “{name}”, and not from {others}. To use another, say sheet=NAME."
  zh: "读取工作表“{name}”，未读取 {others}。如需改用其他工作表，请指定 sheet=名称。"
note.merged_spelling:
  en: "{column} has categories that are written in two ways or differ only in letter case, such as {value} on line {line}. They count as one (cells: {count})."
  zh: "{column} 有 {count} 个取值（如第 {line} 行的 {value}）仅大小写或写法不同，已合并为同一取值。"
note.empty_column:
  en: "{column} has no values, so every row gets the training mean."
  zh: "{column} 没有任何值，各行均以训练均值代替。"
note.empty_row:
  en: "Row {row} has no inputs at all, so its prediction is that for an average row (such rows: {count})."
  zh: "第 {row} 个样本没有任何输入，其预测只是对平均样本的预测（共 {count} 个）。"
note.far_row:
  en: "Row {row} has a value of {column} far outside the training rows, so its prediction is a guess (such rows: {count})."
  zh: "第 {row} 个样本的 {column} 远超训练样本的范围，其预测不可靠（共 {count} 个）。"
note.no_header:
  en: "There is no header row, so columns are named by number."
  zh: "没有表头，各列按序号命名。"
note.header_found:
  en: "The first row was taken for a header, and columns are matched by position."
  zh: "第一行被当作表头，各列按位置匹配。"
note.title_skipped:
  en: "A title that ends on line {line} was skipped."
  zh: "到第 {line} 行为止是标题，已跳过。"
note.totals_skipped:
  en: "Line {line} holds totals, and was skipped."
  zh: "第 {line} 行是合计，已跳过。"
note.wild_value:
  en: "{column} is {value} on line {line}, far from its other values. Is it a typing error?"
  zh: "第 {line} 行的 {column} 为 {value}，远离该列其他值。是否录入有误？"
note.rare_categories:
  en: "{column} has too many categories. Rare ones, such as {value} on line {line}, count as missing (cells: {count})."
  zh: "{column} 的取值过多。{count} 个少见取值（如第 {line} 行的 {value}）按缺失处理。"
note.unseen_categories:
  en: "{column} has categories that the model has not seen, such as {value} on line {line}. They count as missing (cells: {count})."
  zh: "{column} 有 {count} 个模型未见过的取值（如第 {line} 行的 {value}），按缺失处理。"
reading.pixels: {en: "the pixels of an image, {height} × {width}", zh: "{height} × {width} 图像的像素"}
