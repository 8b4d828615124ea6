# Checks
checks: {en: "Checks", zh: "检验"}
result: {en: "Result", zh: "结果"}
setup: {en: "Set-up", zh: "设置"}
basis: {en: "Basis", zh: "依据类型"}
basis.unreviewed: {en: "the author's word", zh: "作者自述"}
basis.reviewed: {en: "confirmed by review", zh: "已经审核确认"}
method: {en: "Method", zh: "方法"}
data: {en: "Data", zh: "数据"}
where: {en: "Rows kept", zh: "所选行"}
params: {en: "Parameters", zh: "参数"}
facet: {en: "Facet", zh: "方面"}
name: {en: "Name", zh: "名称"}
value: {en: "Value", zh: "数值"}
threshold: {en: "Threshold", zh: "阈值"}
timing: {en: "Timing", zh: "时序"}
timing.frozen: {en: "frozen before the run", zh: "运行前已冻结"}
timing.amended: {en: "amended", zh: "经修订"}
timing.post-hoc: {en: "post hoc", zh: "事后分析"}
outcome: {en: "Outcome", zh: "结果"}
control: {en: "Control", zh: "对照"}
control.none: {en: "None, so nothing shows that this check can fail.", zh: "无，因此无法说明此检验能够失败。"}
control.measurement: {en: "None is needed: a measurement gives no verdict.", zh: "无需对照：测量不作判定。"}
stale-values: {en: "These values come from a run that is no longer current.", zh: "以下数值来自已过期的运行。"}
edited-since-run: {en: "The set-up shown is the one that ran. The check has changed since:", zh: "此处显示的是当时运行所用的设置。此后检验有如下改动："}
amended: {en: "amended: no longer counts", zh: "已被修订，不再计入"}
interval: {en: "Interval", zh: "区间"}
crosses: {en: "its interval crosses the threshold", zh: "其区间跨过了阈值"}
left-out: {en: "Left out", zh: "未使用"}
rows-used: {en: "Rows", zh: "行数"}
attempts: {en: "Attempts", zh: "历次运行"}
current: {en: "current", zh: "当前"}
rerun: {en: "Run it again", zh: "重新运行"}
condition: {en: "Condition", zh: "条件"}
precondition: {en: "precondition", zh: "前提"}
more-conditions: {en: "Further conditions ({count})", zh: "其余条件（{count}）"}
older-record: {en: "An older kb recorded this run, so the table may lack some conditions.", zh: "此次运行由旧版 kb 记录，表中可能缺少部分条件。"}
method-says: {en: "The method's remarks", zh: "方法的附注（未收录译文的保留英文）"}
all-values: {en: "All values", zh: "全部数值"}
more-rows: {en: "{count} more rows are in the run's record.", zh: "另有 {count} 行，见运行记录。"}
defaults: {en: "By default", zh: "默认值"}
then: {en: "then: {}", zh: "当时：{}"}
attempts.several: {en: "{count} runs, the last on {date}", zh: "共运行 {count} 次，最近一次在 {date}"}
control.none-yet: {en: "None is named. A general method makes its own when it runs.", zh: "未指定。通用方法会在运行时自行构造对照。"}
control.not-run.label: {en: "not run", zh: "未运行"}
control.not-run: {en: "A known-bad case, which must fail.", zh: "已知不合格的情形，必须未达标。"}
control.fails.label: {en: "fails, as it must", zh: "如期未达标"}
control.fails: {en: "The check rejects a known-bad case.", zh: "检验识别出了已知不合格的情形。"}
control.meets.label: {en: "passes, and must not", zh: "不应达标却达标"}
control.meets: {en: "A known-bad case passes too, so this check can't tell good from bad.", zh: "已知不合格的情形也达标了，因此此检验分不出好坏。"}
control.inconclusive.label: {en: "doesn't clearly fail", zh: "未明确失败"}
control.inconclusive: {en: "A known-bad case must fail on what is claimed, and this one doesn't.", zh: "已知不合格的情形必须在所论断之处未达标，而它没有。"}
control.error.label: {en: "error", zh: "出错"}
control.error: {en: "The known-bad case couldn't be computed.", zh: "已知不合格的情形无法计算。"}
control.measured.label: {en: "no verdict", zh: "未作判定"}
control.measured: {en: "The known-bad case has values and no verdict.", zh: "已知不合格的情形只有数值，没有判定。"}
control.differs: {en: "It is the same check with", zh: "它是同一检验，但改用"}
control.made: {en: "The method made it from the check's own rows, by moving the results beyond the threshold.", zh: "它由方法用本检验的数据构造：把结果移到阈值之外。"}

# The data
no-data: {en: "It names no data.", zh: "未指定数据。"}
more-files: {en: "and {count} more", zh: "及另外 {count} 个文件"}
rows.in-files: {en: "{rows}, in {count:,} files", zh: "{rows}，来自 {count:,} 个文件"}
rows.all: {en: "rows read and used: {used:,}", zh: "读取并使用 {used:,} 行"}
rows.some: {en: "rows used: {used:,} of {read:,}", zh: "读取 {read:,} 行，使用 {used:,} 行"}
rows.used: {en: "rows used: {used:,}", zh: "使用 {used:,} 行"}
from-readme: {en: "From {path}, as it reads today. The run doesn't cover that file.", zh: "摘自 {path} 的当前内容。运行记录不涵盖该文件。"}
units.by: {en: "{} (by {})", zh: "{}（按 {} 区分）"}
units.units: {en: "unit|units", zh: "个单元"}
units.units a group: {en: "unit or more in each group|units or more in each group", zh: "个单元（各组中最少的）"}
units.batches: {en: "batch|batches", zh: "个批次"}
units.episodes: {en: "episode|episodes", zh: "个回合"}
units.observations: {en: "observation|observations", zh: "个观测"}
units.queries: {en: "query|queries", zh: "个查询"}
units.rays: {en: "ray|rays", zh: "条射线"}
units.runs: {en: "training run|training runs", zh: "次训练"}
units.samples: {en: "sample|samples", zh: "个样本"}
units.scenarios: {en: "scenario|scenarios", zh: "个场景"}
units.scenes: {en: "scene|scenes", zh: "个场景"}
units.seeds: {en: "seed with a control|seeds with a control", zh: "个带对照的种子"}
units.starts: {en: "start|starts", zh: "个起点"}
units.targets: {en: "target|targets", zh: "个目标值"}
units.tests: {en: "test|tests", zh: "个测试"}
units.trajectories: {en: "trajectory|trajectories", zh: "条轨迹"}

# The verdict as a sentence. These may hold HTML
told.and: {en: "the {subject} is <b>{value}</b>{interval}, and must be <b>{bound}</b>", zh: "{subject}为 <b>{value}</b>{interval}，要求<b>{bound}</b>"}
told.but: {en: "the {subject} is <b>{value}</b>{interval}, but must be <b>{bound}</b>", zh: "{subject}为 <b>{value}</b>{interval}，但要求<b>{bound}</b>"}
told.no-value: {en: "the {subject} has no value, and must be <b>{bound}</b>", zh: "{subject}没有数值，要求<b>{bound}</b>"}
told.outcome: {en: "the verdict is “{}”, and no number behind it was recorded", zh: "判定为“{}”，但未记录其所依据的数值"}
told.control: {en: "the control must fail, and its outcome is “{}”", zh: "对照必须未达标，而其结果是“{}”"}
told.thresholds: {en: "the check sets no threshold", zh: "此检验未设定阈值"}
told.measured: {en: "It has values, and no threshold.", zh: "它只给出数值，没有阈值。"}
told.error: {en: "The run ended without a result.", zh: "运行结束，但没有结果。"}
told.not-run: {en: "The check has no result yet.", zh: "此检验尚无结果。"}
unsettled-by: {en: "It is not settled, because {}", zh: "尚无定论，因为{}"}
one-more-fails: {en: "One more condition fails", zh: "另有 1 个条件未达标"}
more-fail: {en: "{count} more conditions fail", zh: "另有 {count} 个条件未达标"}
interval.two-sided: {en: " ({level} interval {low} to {high})", zh: "（{level} 区间 {low} 至 {high}）"}
interval.one-sided: {en: " (one-sided {level} bounds {low} and {high})", zh: "（单侧 {level} 界为 {low} 和 {high}）"}
interval.unnamed: {en: " (interval {low} to {high})", zh: "（区间 {low} 至 {high}）"}
side.good: {en: "The whole interval is on the good side", zh: "整个区间都在达标一侧"}
side.wrong: {en: "The whole interval is on the wrong side", zh: "整个区间都在未达标一侧"}
side.crosses: {en: "The interval crosses the threshold", zh: "区间跨过了阈值"}
side.open: {en: "The data can't say how far the truth may lie from it", zh: "数据无法说明真值可能偏离多远"}
side.tie: {en: "It lies on the threshold with no spread, which shows no direction", zh: "它恰在阈值上且毫无波动，显示不出方向"}
side.by-value: {en: "Here the value decides, not the interval", zh: "此处由数值本身判定，而非区间"}
bound.at-least: {en: "at least {}", zh: "不低于 {}"}
bound.above: {en: "above {}", zh: "高于 {}"}
bound.at-most: {en: "at most {}", zh: "不超过 {}"}
bound.below: {en: "below {}", zh: "低于 {}"}
bound.equals: {en: "equal to {}", zh: "等于 {}"}
bound.and: {en: " and ", zh: " 且"}
mark.required: {en: "required: {}", zh: "要求 {}"}
least-favourable: {en: "least favourable group", zh: "最不利的一组"}
in-group: {en: "{} ({})", zh: "{}（{}）"}
full-stop: {en: ".", zh: "。"}
between-sentences: {en: " ", zh: ""}
semicolon: {en: "; ", zh: "；"}

# A claim
grounds: {en: "Source, scope and review", zh: "来源、范围与审核"}
awaits: {en: "Review", zh: "审核"}
caveats: {en: "Caveats", zh: "注意"}
reasons: {en: "Why", zh: "理由"}
told-by: {en: "Check", zh: "检验"}
other-checks: {en: "Other checks", zh: "其他检验"}
more-reasons: {en: "Further reasons", zh: "其余理由"}
colon: {en: ": ", zh: "："}
told-in: {en: "as retold in", zh: "转述于"}
own-claim: {en: "None. This is the library's own claim.", zh: "无。这是本库自己的论断。"}
no-scope: {en: "None is stated.", zh: "未声明。"}
no-assumptions: {en: "None is recorded.", zh: "未记录。"}
evidence: {en: "Kind of evidence", zh: "证据类型"}
no-runs: {en: "No check has a result.", zh: "尚无检验给出结果。"}
no-replication: {en: "No check here repeats a source's experiment within this scope.", zh: "此处没有任何检验在这一范围内复现了文献的实验。"}
reviewed-by: {en: "Reviewed by", zh: "审核人"}
no-signer: {en: "nobody's sign-off stands", zh: "没有有效的签署"}
no-gate: {en: "Nobody. No gate applies to this card or its checks.", zh: "无人审核。此卡片及其检验不受任何关卡约束。"}
blocked-by: {en: "Blocked by", zh: "受阻于"}
chain: {en: "From source to checks", zh: "从文献到检验"}
diagram.chain: {en: "A solid arrow leads to what rests on it. A dashed one comes from a check or from evidence.", zh: "实线箭头指向依赖它的内容，虚线箭头来自检验或证据。"}
diagram.map: {en: "Argument map. Solid arrows run from premises to conclusions, dashed ones from evidence.", zh: "论证图。实线箭头由前提指向结论，虚线箭头来自证据。"}
diagram.partial: {en: "Only a part is shown: the graph has the rest.", zh: "此处只显示一部分，其余见关系图。"}
facets: {en: "Facets", zh: "各个方面"}
facets.rule: {en: "Each facet needs a check of its own, and the worst result decides.", zh: "每个方面都需要自己的检验，以最差的结果为准。"}
facets.none: {en: "No check answers it.", zh: "没有检验覆盖这一方面。"}
checks.blocked: {en: "These results are in view, but count for nothing until the block is lifted.", zh: "以下结果仅供查看，解除阻塞之前不计入。"}
out-of-scope: {en: "Not the claim's scope: it differs in {keys}.", zh: "与论断的范围不符：{keys} 不同。"}
own-verdict: {en: "The method's own rule", zh: "方法自身的判定规则"}
values: {en: "Values", zh: "数值"}
no-protocol: {en: "None", zh: "无"}
one-attempt: {en: "Run on {date}. There is no earlier attempt.", zh: "运行于 {date}，此前没有其他运行。"}
theorem-page: {en: "Reasons and checks", zh: "理由与检验"}
none-recorded: {en: "None is recorded.", zh: "未记录。"}
reach.from: {en: "Projected to", zh: "投影为"}
reach.verifies: {en: "Its theorems' checks", zh: "定理的检验"}
in-graph: {en: "Show this card in the graph", zh: "在关系图中查看"}
aside: {en: "{basis}, out of scope", zh: "{basis}，范围不符"}
not-in-scope: {en: "out of scope", zh: "范围不符"}
model-objects: {en: "a model objects", zh: "模型提出异议"}
failed-earlier: {en: "An earlier failure stands", zh: "此前的未达标仍然有效"}
drifted: {en: "It no longer has the words that were reviewed, so no result counts.", zh: "其内容已与经过审核的文字不同，任何结果均不计入。"}
drifted-review: {en: "No review covers this wording. `kb project` restores the reviewed one.", zh: "没有审核涵盖现在的文字。`kb project` 可恢复经过审核的版本。"}
superseded: {en: "superseded", zh: "已被取代"}
formerly: {en: "Former IDs", zh: "曾用 ID"}
