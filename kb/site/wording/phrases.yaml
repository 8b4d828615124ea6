# English that kb writes into records and reasons, with its Chinese. See kb/site/phrases.py.
# The first pattern that fits is used.

# Gates
"phrase.The formalization says what its source says": {zh: "形式化的内容忠实于原文"}
"phrase.I read the stated version of the source.": {zh: "我已阅读所注明版本的原文。"}
"phrase.Each definition, axiom, theorem and observation says what the source says, no more and no less.": {zh: "每条定义、公理、定理和观察都与原文一致，不增不减。"}
"phrase.Formulas, figures and scopes match the source.": {zh: "公式、数值和适用范围与原文相符。"}
"phrase.The arguments are the source's own, and the library's opinions are in the commentary.": {zh: "论证出自原文，本库的看法只写在评注中。"}
"phrase.{} is not listed under `reviewers` in kb.yaml": {zh: "{0} 不在 kb.yaml 的 `reviewers` 之列"}
"phrase.{} had retired before this review": {zh: "{0} 在此次审核之前已卸任"}
"phrase.{} is retired in the base revision": {zh: "{0} 在基准版本中已卸任"}
"phrase.{} is a stub": {zh: "{0} 是占位卡片"}
"phrase.{} is an author of {}, and this gate doesn't allow self-review": {zh: "{0} 是 {1} 的作者，而此关卡不允许自审"}
"phrase.it has no SSH signature, which this gate requires": {zh: "缺少此关卡所要求的 SSH 签名"}
"phrase.its signature doesn't match a key of {} in kb.yaml": {zh: "其签名与 kb.yaml 中 {0} 的密钥不符"}

# What kb can't see
"phrase.changes to the tested code, since `files` lists none": {zh: "被测代码的改动，因为 `files` 未列出任何文件"}
"phrase.what the command read, as an older kb ran it. Run it again": {zh: "该命令读取了什么，因为它由旧版 kb 运行。请重新运行"}
"phrase.what comes over a network connection": {zh: "经网络连接传来的内容"}
"phrase.what {} reads": {zh: "{0} 读取的内容"}
"phrase.changes to {*}": {zh: "{0} 的改动"}

# Changes
"phrase.{*} changed ({*})": {zh: "{0} 已改动（{1}）"}
"phrase.{*} is newly relied on ({*})": {zh: "新增了对 {0} 的依赖（{1}）"}
"phrase.{*} is no longer relied on ({*})": {zh: "不再依赖 {0}（{1}）"}
"phrase.{*} is unavailable ({*})": {zh: "{0} 不可用（{1}）"}
"phrase.{*} changed": {zh: "{0} 已改动"}
"phrase.{*} is newly relied on": {zh: "新增了对 {0} 的依赖"}
"phrase.{*} is no longer relied on": {zh: "不再依赖 {0}"}
"phrase.{*} is unavailable": {zh: "{0} 不可用"}
"phrase.{} went from version {*} to {*}": {zh: "{0} 已从版本 {1} 升至 {2}"}
"phrase.its snapshot {*} is absent or has changed": {zh: "其快照 {0} 缺失或已改动"}
"phrase.the check can't run as it stands": {zh: "此检验目前无法运行"}
"phrase.by the method's own verdict": {zh: "依据方法自身的判定"}

# Rows
"phrase.where {*}": {zh: "按 {0} 筛选"}
"phrase.not the last {*}": {zh: "不是最后的 {0}"}
"phrase.repeats a last row": {zh: "与最后一行重复"}
"phrase.summary row": {zh: "汇总行"}
"phrase.`valid` is false": {zh: "`valid` 为假"}
"phrase.in a file that sql doesn't name": {zh: "位于 sql 未提及的文件中"}
"phrase.`where` keeps no row of {*}": {zh: "`where` 未保留 {0} 中的任何行"}
"phrase.the row {} is a summary, and isn't counted as a scenario": {zh: "{0} 行是汇总行，不计为场景"}
"phrase.repeats averaged first": {zh: "先对重复行取平均"}

# Intervals
"phrase.interval": {zh: "区间"}
"phrase.{} Student interval, widened for skew": {zh: "{0} Student 区间，已按偏度放宽"}
"phrase.{} Student interval with a win and a loss added": {zh: "{0} Student 区间，加入一胜一负"}
"phrase.{} Student interval with room for an unseen event": {zh: "{0} Student 区间，为未见事件留有余量"}
"phrase.{} mean interval with room for unseen costs": {zh: "{0} 均值区间，为未见代价留有余量"}
"phrase.{} tail interval with room for unseen costs": {zh: "{0} 尾部区间，为未见代价留有余量"}
"phrase.{} Student or bootstrap-t interval": {zh: "{0} Student 或自助 t 区间"}
"phrase.{} adjusted Wald interval": {zh: "{0} 校正 Wald 区间"}
"phrase.{} exact interval": {zh: "{0} 精确区间"}
"phrase.{} simultaneous interval": {zh: "{0} 同时区间"}
"phrase.{} sign-test interval": {zh: "{0} 符号检验区间"}
"phrase.{} order-statistic interval": {zh: "{0} 次序统计量区间"}
"phrase.{} interval of a ratio": {zh: "{0} 比值区间"}
"phrase.{} {} interval": {zh: "{0} {1} 区间"}
"phrase.{} interval": {zh: "{0} 区间"}
"phrase.exact one-sided {} bounds": {zh: "精确单侧 {0} 界"}
"phrase.approximate one-sided {} bounds": {zh: "近似单侧 {0} 界"}
"phrase.one-sided {} Hoeffding bounds": {zh: "单侧 {0} Hoeffding 界"}

# Figures: titles
"phrase.The distribution of {*}": {zh: "{0} 的分布"}
"phrase.The difference in {*}, with its interval": {zh: "{0} 之差及其区间"}
"phrase.The {*}, with its interval": {zh: "{0} 及其区间"}
"phrase.Discounted {*} of each episode": {zh: "各回合的折扣 {0}"}
"phrase.{*}, for each {*}": {zh: "各 {1} 的 {0}"}
"phrase.{} beside its sub-scores": {zh: "{0} 及其子分数"}
"phrase.{} beside its shuffled baseline": {zh: "{0} 及其打乱基线"}
"phrase.The gap to {*}, before and after": {zh: "前后与 {0} 的差距"}
"phrase.The multiplier and the excess cost in run {*}": {zh: "训练 {0} 中的乘子与超额代价"}
"phrase.The multiplier and the excess cost": {zh: "乘子与超额代价"}
"phrase.Violations as the shield is taken away": {zh: "逐步撤去屏蔽时的违规"}
"phrase.Violations by version and slice": {zh: "各版本与切片的违规"}
"phrase.Violations, apart and together": {zh: "单独与同时发生的违规"}
"phrase.Calibration of the cost critic: above the line it is optimistic": {zh: "代价评价器的校准：位于线上方即为乐观"}
"phrase.How often the shield steps in": {zh: "屏蔽介入的频率"}
"phrase.The filter in each state": {zh: "各状态下的过滤器"}
"phrase.Responses outside the permitted set": {zh: "超出允许集合的响应"}
"phrase.The largest distance under each transform": {zh: "各变换下的最大距离"}
"phrase.Competence in each world": {zh: "各世界中的表现"}
"phrase.Separation beside entropy and its gate": {zh: "区分度、熵及其门槛"}
"phrase.Reliability": {zh: "可靠性"}
"phrase.CAG beside the matched null and the oracle": {zh: "CAG、匹配零对照与理想参照"}
"phrase.How far apart the policy acts in relevant pairs": {zh: "策略在相关状态对中的动作差距"}
"phrase.The required queries": {zh: "所需的查询"}
"phrase.What each source field is worth": {zh: "各来源字段的价值"}
"phrase.The staleness curve": {zh: "时效曲线"}
"phrase.States against their declared bands": {zh: "状态与所声明的区段"}
"phrase.How far targets move from the truth": {zh: "目标值偏离真值的程度"}
"phrase.Label error by angle": {zh: "各角度下的标签误差"}
"phrase.How often each index was kept": {zh: "各索引被保留的频率"}
"phrase.Each comparison, with its interval": {zh: "各项比较及其区间"}
"phrase.Deviation from the earlier run": {zh: "与此前运行的偏差"}
"phrase.Depth error by region": {zh: "各区域的深度误差"}
"phrase.Rendering weight at the true surface": {zh: "真实表面处的渲染权重"}
"phrase.Query pixels by what the context sees": {zh: "按上下文可见性划分的查询像素"}
"phrase.KL between collectors, by task": {zh: "各任务中采集员之间的 KL 散度"}
"phrase.Distinct labels for each 1,000 hours": {zh: "每 1,000 小时的不同标签数"}
"phrase.The three rates of legality": {zh: "合法性的三项比率"}
"phrase.Points from each dimension": {zh: "各维度的得分"}
"phrase.Points from each dimension, which the veto cancels": {zh: "各维度的得分，已被否决清零"}
"phrase.Gain over the control, by seed": {zh: "各种子相对对照的增益"}
"phrase.Test results": {zh: "测试结果"}

# Figures: axes, series and lines
"phrase.rows": {zh: "行数"}
"phrase.all rows": {zh: "全部行"}
"phrase.violations": {zh: "违规"}
"phrase.stops": {zh: "停止"}
"phrase.mean": {zh: "均值"}
"phrase.arm": {zh: "实验组"}
"phrase.budget": {zh: "预算"}
"phrase.on budget": {zh: "恰在预算"}
"phrase.margin": {zh: "裕度"}
"phrase.minimum": {zh: "下限"}
"phrase.minimum separation": {zh: "最低区分度"}
"phrase.tolerance": {zh: "容差"}
"phrase.required": {zh: "要求"}
"phrase.significant": {zh: "显著"}
"phrase.lowest": {zh: "最低"}
"phrase.half": {zh: "一半"}
"phrase.no difference": {zh: "无差异"}
"phrase.at least {}": {zh: "不低于 {0}"}
"phrase.at most {}": {zh: "不超过 {0}"}
"phrase.above {}": {zh: "高于 {0}"}
"phrase.below {}": {zh: "低于 {0}"}
"phrase.share of starts": {zh: "起点占比"}
"phrase.share of episodes": {zh: "回合占比"}
"phrase.share of steps": {zh: "步数占比"}
"phrase.share of batches": {zh: "批次占比"}
"phrase.share of episodes, cheapest first": {zh: "回合占比，按代价从低到高"}
"phrase.share of rows in the wrong state": {zh: "状态错误的行占比"}
"phrase.share of pairs this close or closer": {zh: "距离不超过此值的状态对占比"}
"phrase.share that complies": {zh: "合规占比"}
"phrase.return at γ = {}": {zh: "γ = {0} 时的回报"}
"phrase.predicted cost": {zh: "预测代价"}
"phrase.realised suffix return": {zh: "实际的后续回报"}
"phrase.realised": {zh: "实际值"}
"phrase.calibrated": {zh: "完全校准"}
"phrase.observed, with 95% intervals": {zh: "观测值及 95% 区间"}
"phrase.λ and J_C − d": {zh: "λ 与 J_C − d"}
"phrase.rate of violations": {zh: "违规率"}
"phrase.largest distance": {zh: "最大距离"}
"phrase.largest error": {zh: "最大误差"}
"phrase.P(admissible action)": {zh: "可接受动作的概率"}
"phrase.0 to 1": {zh: "0 至 1"}
"phrase.measure": {zh: "指标"}
"phrase.certification": {zh: "认证状态"}
"phrase.constraint": {zh: "约束"}
"phrase.confidence": {zh: "置信度"}
"phrase.frequency": {zh: "频率"}
"phrase.estimate": {zh: "估计"}
"phrase.bits": {zh: "比特"}
"phrase.nats": {zh: "奈特"}
"phrase.gap": {zh: "差距"}
"phrase.difference in score": {zh: "得分之差"}
"phrase.field removed": {zh: "去掉的字段"}
"phrase.score lost": {zh: "得分损失"}
"phrase.null gap": {zh: "零对照差距"}
"phrase.covered": {zh: "已覆盖"}
"phrase.uncovered": {zh: "未覆盖"}
"phrase.mean and range": {zh: "均值与范围"}
"phrase.worst observation: {*}": {zh: "最差观测：{0}"}
"phrase.sub-score": {zh: "子分数"}
"phrase.mean over scenarios": {zh: "各场景的均值"}
"phrase.teacher − truth": {zh: "教师 − 真值"}
"phrase.target − truth": {zh: "目标 − 真值"}
"phrase.indices": {zh: "索引数"}
"phrase.comparison": {zh: "比较"}
"phrase.mean difference in error": {zh: "误差之差的均值"}
"phrase.percentile of units": {zh: "单元的百分位"}
"phrase.figure": {zh: "数字"}
"phrase.now − earlier": {zh: "现在 − 此前"}
"phrase.region": {zh: "区域"}
"phrase.mean share of a scene": {zh: "在场景中的平均占比"}
"phrase.weight inside the band": {zh: "表面带内的权重"}
"phrase.rays": {zh: "射线数"}
"phrase.per 1,000 hours": {zh: "每 1,000 小时"}
"phrase.dimension": {zh: "维度"}
"phrase.points of U": {zh: "U 的分值"}
"phrase.earned": {zh: "所得"}
"phrase.possible": {zh: "满分"}
"phrase.percentage points": {zh: "百分点"}
"phrase.tests": {zh: "测试数"}

# What methods remark
"phrase.{} answered false": {zh: "{0} 的回答为假"}
"phrase.{} has no value": {zh: "{0} 没有数值"}
"phrase.{} is {}, above the maximum {}": {zh: "{0} 为 {1}，高于上限 {2}"}
"phrase.{} is {}, below the minimum {}": {zh: "{0} 为 {1}，低于下限 {2}"}
"phrase.{} is {}, not {}": {zh: "{0} 为 {1}，而非 {2}"}
"phrase.{} in slice {*} is {*}, and must be at most {}": {zh: "切片 {1} 中的 {0} 为 {2}，要求不超过 {3}"}
"phrase.the underestimate in slice {*} is {*}, and must be at most {}": {zh: "切片 {0} 中的低估量为 {1}，要求不超过 {2}"}
"phrase.the underestimate in the bin around {} is {*}, and must be at most {}": {zh: "{0} 附近分箱的低估量为 {1}，要求不超过 {2}"}
"phrase.{} is {*}, and must be at least {} and at most {}": {zh: "{0} 为 {1}，要求在 {2} 与 {3} 之间"}
"phrase.{} is {*}, and must be at most {}": {zh: "{0} 为 {1}，要求不超过 {2}"}
"phrase.{} is {*}, and must be at least {}": {zh: "{0} 为 {1}，要求不低于 {2}"}
"phrase.{} in slice {*} is {*}: {} episodes don't show that it is at most {}": {zh: "切片 {1} 中的 {0} 为 {2}：{3} 个回合不足以说明它不超过 {4}"}
"phrase.{} is {*}: {} episodes don't show that it is at most {}": {zh: "{0} 为 {1}：{2} 个回合不足以说明它不超过 {3}"}
"phrase.{*} is {*}, not above the margin {}": {zh: "{0} 为 {1}，未超过裕度 {2}"}
"phrase.the control must fail, and its outcome is meets": {zh: "对照必须未达标，而它达标了"}
"phrase.the method has no verdict of its own, and the check has no `expect`": {zh: "方法本身不作判定，而检验也没有 `expect`"}
"phrase.{} has no value, because no {} is named": {zh: "未指定 {1}，因此 {0} 没有数值"}
"phrase.v_trans has no value, because no `bands` are declared": {zh: "未声明 `bands`，因此 v_trans 没有数值"}
"phrase.max_violation and v_order have no value, because a banded response is a state": {zh: "分区段的响应是状态，因此 max_violation 和 v_order 没有数值"}
"phrase.ensemble_spread has no value, because `prediction` names one column": {zh: "`prediction` 只有一列，因此 ensemble_spread 没有数值"}
"phrase.cvar has no upper bound: every cost is equal, so resampling can't show an unseen tail": {zh: "cvar 没有上界：所有代价都相等，重采样无法显示未见的尾部"}
"phrase.coverage-gap: only some slices fail, which points to a gap in the training scenes": {zh: "覆盖缺口：只有部分切片未达标，说明训练场景有所缺失"}
"phrase.critic-bias: the critic predicted a low cost before the violations": {zh: "评价器偏差：违规之前，评价器预测的代价很低"}
"phrase.actor-or-multiplier: the critic warned, and the actor went ahead": {zh: "执行器或乘子：评价器已预警，执行器仍照常行动"}
"phrase.λ is never seen to rise through a window over budget": {zh: "从未见到 λ 在超出预算的窗口内上升"}
"phrase.the information helps on this task, which a shortcut could also explain": {zh: "该信息对此任务有帮助，但这也可能源于捷径"}
"phrase.the gap is about 0 and the oracle does better: the policy may be leaving information unused": {zh: "差距约为 0，而理想参照表现更好：策略可能没有用上这些信息"}
"phrase.the response is flat: that keeps the order, but the policy ignores age": {zh: "响应保持不变：这不违反次序，但策略忽略了时龄"}
"phrase.{} rows lack their margin. The worst is {*}: {} is {} and needs {}, but gets {}": {zh: "{0} 行的裕度不足。最差的是 {1}：{2} 处于 {3} 状态，需要 {4}，实际只有 {5}"}
"phrase.{} pairs of unit and constraint lack one of the three states": {zh: "{0} 组单元与约束缺少三种状态之一"}
"phrase.no proposal broke {} while {}, so the filter is untested": {zh: "在 {1} 状态下没有提议违反 {0}，因此过滤器未经检验"}
"phrase.{} of {} targets lie further than δ from the truth. In {*} it is {}, for a truth of {} and δ = {}": {zh: "{1} 个目标值中有 {0} 个偏离真值超过 δ。{2} 的目标值为 {3}，而真值为 {4}，δ = {5}"}
"phrase.no `target` is named, so this checks the formula, and not what training used": {zh: "未指定 `target`，因此检验的是公式，而非训练实际使用的值"}
"phrase.{} is ruled out; the result is {*}": {zh: "{0} 已被排除；结果是 {1}"}
"phrase.a stable gain is absent from these units: the mean is {*} with {} of {} units not worse, and it takes {}, an interval above 0 and a share of {}": {zh: "这些单元上没有稳定增益：均值为 {0}，{2} 个单元中有 {1} 个未变差；要求均值达到 {3}、区间高于 0 且占比达到 {4}"}
"phrase.a stable gain is not shown: the mean is {*} with {} of {} units not worse, and it takes {}, an interval above 0 and a share of {}": {zh: "未能证实稳定增益：均值为 {0}，{2} 个单元中有 {1} 个未变差；要求均值达到 {3}、区间高于 0 且占比达到 {4}"}
"phrase.a stable gain is ruled out: the mean is {*} with {} of {} units not worse, and it takes {}, an interval above 0 and a share of {}": {zh: "稳定增益已被排除：均值为 {0}，{2} 个单元中有 {1} 个未变差；要求均值达到 {3}、区间高于 0 且占比达到 {4}"}
"phrase.no errors for {*}: fewer scenes have pixels there than `min_coverage` asks": {zh: "{0} 没有误差值：在该处有像素的场景少于 `min_coverage` 的要求"}
"phrase.it takes two seeds with a control, and there is 1": {zh: "需要两个带对照的种子，而只有 1 个"}
"phrase.seed {} has no control, so it gives no gain and isn't counted": {zh: "种子 {0} 没有对照，因此不给出增益，也不计入"}
"phrase.there is no positive control, so drift of the model or the benchmark would go unseen": {zh: "没有阳性对照，因此察觉不到模型或基准的漂移"}
"phrase.{} is not measured: the check declares no {}.": {zh: "{0} 未测量：检验未声明 {1}。"}
"phrase.{} has no score: no normaliser is declared for {*}.": {zh: "{0} 没有得分：未声明 {1} 的归一化方式。"}
"phrase.T rests on n = {} seeds with a control, and is the lowest gain among them.": {zh: "T 基于 {0} 个带对照的种子，取其中最低的增益。"}
"phrase.Legality is unknown, so the package is not cleared for paid delivery.": {zh: "合法性未知，因此该数据包不能付费交付。"}
"phrase.The report lacks its log hashes.": {zh: "报告缺少日志的哈希值。"}
"phrase.The report lacks its sha256 manifest.": {zh: "报告缺少 sha256 清单。"}
"phrase.U has no value.": {zh: "U 没有数值。"}
