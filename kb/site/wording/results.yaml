# Checks
checks: {en: "Checks", zh: "检验"}
result: {en: "Result", zh: "结果"}
setup: {en: "Set-up", zh: "设置"}
basis: {en: "Basis", zh: "依据类型"}
basis.unreviewed: {en: "the author's word", zh: "作者自述"}
basis.reviewed: {en: "confirmed by review", zh: "已经审核确认"}
method: {en: "Method", zh: "方法"}
data: {en: "Data", zh: "数据"}
where: {en: "Rows", zh: "所选行"}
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
control.must-fail: {en: "A known-bad case, which must fail.", zh: "已知不合格的情形，必须未达标。"}
control.failed: {en: "A known-bad case fails, as it must.", zh: "已知不合格的情形如期未达标。"}
stale-values: {en: "These values come from a run that is no longer current.", zh: "以下数值来自已过期的运行。"}
edited-since-run: {en: "The set-up shown is the one that ran. The check has changed since:", zh: "此处显示的是当时运行所用的设置。此后检验有如下改动："}
amended: {en: "amended: no longer counts", zh: "已被修订，不再计入"}
selection: {en: "Then", zh: "其他选取条件"}
interval: {en: "Interval", zh: "区间"}
crosses: {en: "its interval crosses the threshold", zh: "其区间跨过了阈值"}
reading: {en: "Files read: {files}. Rows read: {read}. Rows used: {used}.", zh: "读取文件 {files} 个、数据 {read} 行，使用其中 {used} 行。"}
left-out: {en: "Left out", zh: "未使用"}
rows-used: {en: "Rows", zh: "行数"}
attempts: {en: "Attempts", zh: "历次运行"}
current: {en: "current", zh: "当前"}
rerun: {en: "Run it again", zh: "重新运行"}

# A claim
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
other-values: {en: "Other values", zh: "其他数值"}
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
