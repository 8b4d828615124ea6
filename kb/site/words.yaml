# Kinds
kind.FRM: {en: "Formalization", zh: "形式化"}
kind.CLM: {en: "Claim", zh: "论断"}
kind.VER: {en: "Check", zh: "检验"}
kind.EVI: {en: "Evidence", zh: "证据"}
kind.PPR: {en: "Source", zh: "文献"}
kind.CPT: {en: "Concept", zh: "概念"}
kind.BMK: {en: "Benchmark", zh: "基准"}
kind.AX: {en: "Axiom", zh: "公理"}
kind.AR: {en: "Argument", zh: "论证"}
kind.PRO: {en: "Protocol", zh: "协议"}
kind.CFL: {en: "Conflict", zh: "冲突"}
kind.DIS: {en: "Discussion", zh: "讨论"}
kind.TH: {en: "Theorem", zh: "定理"}
kind.OB: {en: "Observation", zh: "观察"}
kinds.FRM: {en: "Formalizations", zh: "形式化"}
kinds.CLM: {en: "Claims", zh: "论断"}
kinds.VER: {en: "Checks", zh: "检验"}
kinds.EVI: {en: "Evidence", zh: "证据"}
kinds.PPR: {en: "Sources", zh: "文献"}
kinds.CPT: {en: "Concepts", zh: "概念"}
kinds.BMK: {en: "Benchmarks", zh: "基准"}
kinds.AX: {en: "Axioms", zh: "公理"}
kinds.AR: {en: "Arguments", zh: "论证"}
kinds.PRO: {en: "Protocols", zh: "协议"}
kinds.CFL: {en: "Conflicts", zh: "冲突"}
kinds.DIS: {en: "Discussions", zh: "讨论"}

# States of claims, gates and checks
state.blocked: {en: "blocked", zh: "受阻"}
state.contradicted: {en: "contradicted", zh: "被否证"}
state.contested: {en: "contested", zh: "有争议"}
state.stale: {en: "stale", zh: "已过期"}
state.inconclusive: {en: "inconclusive", zh: "无定论"}
state.supported: {en: "supported", zh: "有支持"}
state.consistent: {en: "consistent", zh: "相符"}
state.reported: {en: "reported", zh: "仅有报告"}
state.untested: {en: "untested", zh: "未检验"}
state.pending: {en: "pending", zh: "待审"}
state.signed: {en: "signed", zh: "已签署"}
state.rejected: {en: "rejected", zh: "已驳回"}
state.outdated: {en: "outdated", zh: "已失效"}
state.measured: {en: "measured", zh: "已测量"}
state.meets: {en: "meets", zh: "达标"}
state.fails: {en: "fails", zh: "未达标"}
state.error: {en: "error", zh: "出错"}
state.not-run: {en: "not run", zh: "未运行"}
means.blocked: {en: "No current review clears it, so no result counts yet.", zh: "尚无有效的审核放行，任何结果暂不计入。"}
means.contradicted: {en: "A current check fails within its scope.", zh: "有当前检验在其适用范围内未达标。"}
means.contested: {en: "Evidence or another claim disagrees with it.", zh: "有证据或其他论断与之相悖。"}
means.stale: {en: "Something has changed since a check ran.", zh: "检验运行之后，相关内容已有变动。"}
means.inconclusive: {en: "Something ran, but the checks don't settle it.", zh: "已有运行记录，但检验不足以定论。"}
means.supported: {en: "Every check meets, one of them on real results, in scope and with a control.", zh: "全部检验达标，其中有基于真实结果、范围一致且带对照的检验。"}
means.consistent: {en: "Every check meets, but not strongly enough to count as support.", zh: "全部检验达标，但强度不足以构成支持。"}
means.reported: {en: "Only a source's word.", zh: "仅有文献的说法。"}
means.untested: {en: "Nothing bears on it yet.", zh: "尚无任何依据。"}
basis.arithmetic: {en: "arithmetic", zh: "算术核对"}
basis.formula: {en: "formula", zh: "公式检验"}
basis.synthetic: {en: "synthetic", zh: "合成数据"}
basis.reanalysis: {en: "reanalysis", zh: "再分析"}
basis.replication: {en: "replication", zh: "复现"}
means.arithmetic: {en: "Sums on a source's own figures. It doesn't test them.", zh: "对文献自身数字的计算，并不检验这些数字。"}
means.formula: {en: "A test of a formula, not of an empirical result.", zh: "检验的是公式，而非实验结果。"}
means.synthetic: {en: "Simulated or made-up data, not real results.", zh: "使用模拟或构造的数据，并非真实结果。"}
means.reanalysis: {en: "A new analysis of real results.", zh: "对真实结果的重新分析。"}
means.replication: {en: "The experiment, run again.", zh: "重新进行了实验。"}
type.derivation: {en: "derivation", zh: "推导"}
type.empirical: {en: "empirical", zh: "经验论证"}

# Links, read forwards and backwards
link.source: {en: "Source", zh: "文献"}
link.concepts: {en: "Concepts", zh: "概念"}
link.broader: {en: "Broader", zh: "上位概念"}
link.assumes: {en: "Assumes", zh: "假设"}
link.premises: {en: "Premises", zh: "前提"}
link.from: {en: "Projected from", zh: "投影自"}
link.protocol: {en: "Protocol", zh: "协议"}
link.concludes: {en: "Concludes", zh: "结论"}
link.verifies: {en: "Verifies", zh: "检验对象"}
link.supports: {en: "Supports", zh: "支持"}
link.contradicts: {en: "Contradicts", zh: "反驳"}
link.between: {en: "Between", zh: "冲突各方"}
link.amends: {en: "Amends", zh: "修订"}
link.superseded_by: {en: "Superseded by", zh: "已被取代，见"}
link.about: {en: "About", zh: "涉及"}
link.mentions: {en: "Mentions", zh: "提及"}
back.source: {en: "Source of", zh: "来源于此"}
back.concepts: {en: "Used by", zh: "使用者"}
back.broader: {en: "Narrower", zh: "下位概念"}
back.assumes: {en: "Assumed by", zh: "以此为假设"}
back.premises: {en: "Premise of", zh: "以此为前提"}
back.from: {en: "Projected to", zh: "投影为"}
back.protocol: {en: "Followed by", zh: "遵循者"}
back.concludes: {en: "Concluded by", zh: "得自论证"}
back.verifies: {en: "Checked by", zh: "相关检验"}
back.supports: {en: "Reported by", zh: "报告者"}
back.contradicts: {en: "Contradicted by", zh: "反驳者"}
back.between: {en: "In conflict", zh: "所涉冲突"}
back.amends: {en: "Amended by", zh: "修订者"}
back.superseded_by: {en: "Supersedes", zh: "取代"}
back.about: {en: "Subject of", zh: "涉及此项"}
back.mentions: {en: "Mentioned by", zh: "提及此项"}

# Fields and sections
authors: {en: "Card by", zh: "卡片作者"}
tags: {en: "Tags", zh: "标签"}
notes: {en: "Notes", zh: "备注"}
creators: {en: "Written by", zh: "作者"}
year: {en: "Year", zh: "年份"}
arxiv: {en: "arXiv", zh: "arXiv"}
doi: {en: "DOI", zh: "DOI"}
url: {en: "Address", zh: "网址"}
version: {en: "Version", zh: "版本"}
file: {en: "Local copy", zh: "本地副本"}
source_version: {en: "Version read", zh: "所读版本"}
covers: {en: "Covers", zh: "涵盖范围"}
aliases: {en: "Also called", zh: "别名"}
metrics: {en: "Metrics", zh: "指标"}
scope: {en: "Scope", zh: "适用范围"}
locator: {en: "Where", zh: "出处"}
type: {en: "Type", zh: "类型"}
holdout: {en: "Holdout", zh: "留出数据"}
reason: {en: "Reason", zh: "理由"}
impact: {en: "Impact", zh: "影响"}
resolution: {en: "Resolution", zh: "解决方式"}
overview: {en: "Overview", zh: "概述"}
definitions: {en: "Definitions", zh: "定义"}
axioms: {en: "Axioms", zh: "公理"}
theorems: {en: "Theorems", zh: "定理"}
observations: {en: "Evidence", zh: "证据"}
arguments: {en: "Argument", zh: "论证"}
commentary: {en: "Commentary", zh: "评注"}
commentary.author: {en: "The source's author", zh: "原作者的评注"}
commentary.library: {en: "This library", zh: "本库的评注"}
candidates: {en: "Candidate terms, as the source uses them. They are not concepts of this library.", zh: "以下是文献所用的候选术语，尚不是本库的概念。"}
traceability: {en: "Traceability", zh: "追溯"}
reviews: {en: "Review log", zh: "审核记录"}
no-reviews: {en: "Nobody has reviewed this card.", zh: "尚无人审核此卡片。"}
date: {en: "Date", zh: "日期"}
reviewer: {en: "Reviewer", zh: "审核人"}
verdict: {en: "Verdict", zh: "结论"}
note: {en: "Note", zh: "说明"}
review.advisory: {en: "model-reviewed: advisory, clears nothing", zh: "模型审核：仅供参考，不能放行"}
review.self: {en: "self-review", zh: "自审"}
review.void: {en: "doesn't count", zh: "不计入"}
review.past: {en: "no longer current", zh: "已非当前记录"}
model-drafted: {en: "model-drafted", zh: "模型起草"}
model-reviewed: {en: "model-reviewed", zh: "模型审核"}
self-reviewed: {en: "self-reviewed", zh: "作者自审"}
number-not-checked: {en: "a number is not checked", zh: "有数值未经检验"}
used-in: {en: "Used in", zh: "引用位置"}
descriptive: {en: "these rows only", zh: "仅限这些数据行"}
own-title: {en: "title not from the formalization", zh: "标题并非出自形式化"}
stub: {en: "stub", zh: "占位卡片"}
open: {en: "open", zh: "未解决"}
resolved: {en: "resolved", zh: "已解决"}
fidelity.pending: {en: "Not yet confirmed by human review. This may not say what its source says.", zh: "尚未经人工审核确认，内容未必忠实于原文。"}
fidelity.outdated: {en: "Changed since it was reviewed. This may no longer say what its source says.", zh: "审核之后内容已有变动，未必仍忠实于原文。"}
fidelity.rejected: {en: "A reviewer found that this doesn't say what its source says.", zh: "审核人认为此内容不忠实于原文。"}
fidelity.signed: {en: "A person confirmed that this says what its source says, not that the source is right.", zh: "已有人确认此内容忠实于原文；这并不表示原文正确。"}
blocks: {en: "It blocks", zh: "因此受阻"}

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

# Home and indexes
skip: {en: "Skip to content", zh: "跳转至正文"}
home: {en: "Home", zh: "首页"}
card: {en: "Card", zh: "卡片"}
state: {en: "Status", zh: "状态"}
holds: {en: "What the library holds", zh: "馆藏概览"}
by-status: {en: "Claims and theorems by status", zh: "论断与定理的状态"}
attention: {en: "Needs attention", zh: "待处理"}
and-more: {en: "and {count} more", zh: "另有 {count} 项"}
empty: {en: "There are no cards yet. Start one with", zh: "尚无卡片。可用以下命令新建："}
broken: {en: "The knowledge base has structural errors, so this page may be incomplete.", zh: "知识库存在结构错误，本页内容可能不完整。"}
errors: {en: "Structural errors", zh: "结构错误"}
dark: {en: "Switch to dark mode", zh: "切换到深色模式"}
light: {en: "Switch to light mode", zh: "切换到浅色模式"}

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

# Pages that span the library
page.claims: {en: "Claims by status", zh: "论断状态"}
page.cards: {en: "All cards", zh: "全部卡片"}
page.matrix: {en: "Traceability matrix", zh: "追溯矩阵"}
page.reviews: {en: "Review queue", zh: "审核队列"}
page.protocols: {en: "Protocols", zh: "协议"}
page.reports: {en: "Data utility reports", zh: "数据效用报告"}
page.glossary: {en: "Glossary", zh: "术语表"}
page.graph: {en: "Graph", zh: "关系图"}
lead.home: {en: "Each claim here shows its source, its assumptions, its checks and its reviews. Nobody types a status: it is derived from those.", zh: "这里的每个论断都列出其文献、假设、检验和审核记录。状态由这些推导得出，不由任何人填写。"}
lead.claims: {en: "Every claim and theorem, with the kinds of evidence behind it. A projected theorem is listed as its claim.", zh: "全部论断与定理，及其证据类型。已投影的定理按其论断列出。"}
lead.cards: {en: "Every card, and each theorem of a formalization.", zh: "全部卡片，以及形式化中的各条定理。"}
lead.matrix: {en: "Each claim, from its source to its checks. Only a reanalysis or a replication can make a claim supported.", zh: "每个论断从文献到检验的对应关系。只有再分析或复现才能构成支持。"}
lead.reviews: {en: "Cards that wait for a person. Whatever rests on them is blocked.", zh: "等待人工审核的卡片。依赖它们的内容都处于受阻状态。"}
lead.protocols: {en: "Rules that are meant to be fixed before results are seen, each with its amendments.", zh: "应在看到结果之前固定的规则，及其历次修订。"}
lead.reports: {en: "The report of each data utility check, as its deciding run recorded it.", zh: "各项数据效用检验的报告，取自起决定作用的那次运行。"}
lead.glossary: {en: "The library's concepts and benchmarks, and the terms that its sources use.", zh: "本库的概念与基准，以及各文献所用的术语。"}
lead.graph: {en: "One card at a time, with its neighbours. Choose a neighbour to move to it.", zh: "每次显示一张卡片及其相邻卡片，点选相邻卡片即可移动。"}
needs-script: {en: "The graph needs JavaScript. Each card's page lists the same links.", zh: "关系图需要 JavaScript。各卡片的页面列有同样的链接。"}
by-kind: {en: "By kind", zh: "按类别"}
own-claims: {en: "The library's own claims", zh: "本库自己的论断"}
checks-by-basis: {en: "Checks, by basis", zh: "检验（按依据类型）"}
candidate-terms: {en: "Candidate terms", zh: "候选术语"}
attention.rejected: {en: "Rejected in review", zh: "审核已驳回"}
attention.outdated: {en: "Reviews that are outdated", zh: "审核已失效"}
attention.pending: {en: "Waiting for review", zh: "等待审核"}
attention.changed: {en: "Changed since they were frozen", zh: "冻结后被改动"}
attention.failed: {en: "Claims with an unexplained failure", zh: "有未说明的未达标记录的论断"}
attention.orphans: {en: "Rejections and failures whose card is gone", zh: "卡片已不存在的驳回与未达标记录"}
attention.drifted: {en: "Projections that differ from their origin", zh: "与来源不一致的投影"}
attention.stale: {en: "Checks with stale runs", zh: "运行已过期的检验"}
attention.error: {en: "Checks that could not run", zh: "运行出错的检验"}
attention.not-run: {en: "Checks that have not run", zh: "尚未运行的检验"}
attention.conflicts: {en: "Open conflicts", zh: "未解决的冲突"}
attention.none: {en: "No review is waiting, no run is stale and no conflict is open.", zh: "没有待审的卡片、过期的运行或未解决的冲突。"}
queue-empty: {en: "No review is waiting.", zh: "没有待审的卡片。"}
checklists: {en: "What a reviewer confirms", zh: "审核人需要确认的事项"}
to-review: {en: "To review it", zh: "审核命令"}
count-of-cards: {en: "{count} of the library's cards and parts", zh: "{count} 张卡片或组成部分"}
since: {en: "Changed since the review by {reviewer} on {date}:", zh: "{reviewer} 于 {date} 审核之后的变动："}
change.changed: {en: "changed", zh: "已改动"}
change.added: {en: "newly relied on", zh: "新增依赖"}
change.removed: {en: "no longer relied on", zh: "不再依赖"}
change.unavailable: {en: "unavailable", zh: "无法读取"}
state.frozen: {en: "frozen", zh: "已冻结"}
state.not-frozen: {en: "not frozen", zh: "未冻结"}
state.changed: {en: "changed since its freeze", zh: "冻结后被改动"}
report: {en: "Data utility report", zh: "数据效用报告"}
report.front: {en: "Front page", zh: "首页"}
report.protocol: {en: "Protocol version", zh: "协议版本"}
report.measurements: {en: "Raw values and their computation", zh: "原始数值与计算过程"}
report.manifest: {en: "sha256 manifest of the package", zh: "数据包的 sha256 清单"}
report.logs: {en: "Hashes of the watchdog logs", zh: "看门狗日志的哈希值"}
report.limitations: {en: "Limitations", zh: "局限"}
report.readback: {en: "How to recompute", zh: "复算方法"}

# Search, the card table and the graph
link.part: {en: "Part of", zh: "所属"}
back.AX: {en: "Its axioms", zh: "其公理"}
back.TH: {en: "Its theorems", zh: "其定理"}
back.OB: {en: "Its observations", zh: "其观察"}
back.AR: {en: "Its arguments", zh: "其论证"}
ui.search: {en: "Search", zh: "搜索"}
ui.found: {en: "{count} found", zh: "找到 {count} 项"}
ui.nothing: {en: "Nothing matches.", zh: "没有匹配的内容。"}
ui.page: {en: "Page", zh: "页面"}
ui.card: {en: "Card", zh: "卡片"}
ui.kind: {en: "Kind", zh: "类别"}
ui.state: {en: "Status", zh: "状态"}
ui.tag: {en: "Tag", zh: "标签"}
ui.text: {en: "ID or title", zh: "ID 或标题"}
ui.any: {en: "Any", zh: "全部"}
ui.more: {en: "Show {count} more", zh: "再显示 {count} 项"}
ui.open: {en: "Open its page", zh: "打开页面"}
ui.go: {en: "Go to a card by ID or title", zh: "按 ID 或标题定位卡片"}
ui.outgoing: {en: "It points to", zh: "它指向"}
ui.incoming: {en: "Pointed to by", zh: "指向它的"}
ui.menu: {en: "Menu", zh: "菜单"}

# Reasons. Their English is in kb/status/reasons.py
reason.gate: {zh: "{card} 的 {gate} {state}"}
reason.check-gate: {zh: "其检验 {check} 在等待 {card} 的 {gate}（{state}）"}
reason.lapsed: {zh: "{reviewer} 签署之后：{change}"}
reason.rejected: {zh: "{reviewer} 已驳回：{note}"}
reason.signed: {zh: "{reviewer} 于 {date} 签署了 {gate}"}
reason.self-reviewed: {zh: "{gate} 由卡片作者本人签署"}
reason.too-few: {zh: "{gate} 需要 {need} 人签署，现有 {have} 人"}
reason.advisory: {zh: "模型审核：{reviewer} {verdict}，不能放行"}
reason.void: {zh: "{reviewer} 的审核不计入：{why}"}
reason.damaged: {zh: "{card} 的一条账本记录已损坏"}
reason.drift: {zh: "{card} 与 {origin} 的内容不一致"}
reason.origin-gone: {zh: "{card} 投影自 {origin}，而后者已不存在"}
reason.fails: {zh: "{check} 未达标：{why}"}
reason.fails-out-of-scope: {zh: "{check} 未达标，但在 {keys} 上与论断的范围不符：{why}"}
reason.fails-synthetic: {zh: "{check} 在合成数据上未达标，这不能否证此论断：{why}"}
reason.contradicts: {zh: "{card} 与之相悖"}
reason.conflict: {zh: "它处于未解决的冲突 {card} 中"}
reason.stale: {zh: "{check} 已过期：{why}"}
reason.not-run: {zh: "{check} 尚未运行"}
reason.inconclusive: {zh: "{check} 无定论：{why}"}
reason.disagree: {zh: "{check} 的当前运行既有达标也有未达标"}
reason.error: {zh: "{check} 运行出错：{why}"}
reason.no-facet: {zh: "没有检验覆盖 {facet} 这一方面"}
reason.tried-before: {zh: "此前 {checks} 的 {count} 次运行未能判定此论断，最近一次在 {date}"}
reason.measured: {zh: "{check} 是一次测量：它给出数值，不作判定"}
reason.number-not-checked: {zh: "陈述中的 {number} 与其检验测得或要求的数值都不符"}
reason.meets: {zh: "{check} 达标"}
reason.strong: {zh: "{check} 达标：属于范围一致的{basis}，且对照如期未达标"}
reason.weak-basis: {zh: "{check} 达标，但其依据是{basis}，并非真实结果"}
reason.weak-scope: {zh: "{check} 达标，但在 {keys} 上与论断的范围不符"}
reason.weak-control: {zh: "{check} 达标，但没有对照"}
reason.amended: {zh: "{check} 已被 {card} 修订，不再计入"}
reason.failed-deleted: {zh: "{check} 曾于 {date} 未达标（{why}），此后被删除或改名"}
reason.failed-amended: {zh: "{check} 曾于 {date} 未达标（{why}），此后被修订"}
reason.failed-edited: {zh: "{check} 曾于 {date} 未达标（{why}），此后被改动"}
reason.failed-same-inputs: {zh: "{check} 曾于 {date} 在相同数据上未达标（{why}）"}
reason.failed-new-inputs: {zh: "{check} 曾于 {date} 在较早的数据或方法上未达标（{why}）"}
reason.failure-holds: {zh: "在 {check} 或其修订检验此论断并给出 `reason` 之前，该次未达标一直有效"}
reason.failure-explained: {zh: "所给理由：{reason}"}
reason.reported: {zh: "{card} 报告了此结论"}
reason.untested: {zh: "没有运行过检验，也没有文献报告"}
reason.run-frozen: {zh: "{check} 依据 {card}（版本 {version}）运行，规则在运行前已冻结"}
reason.run-amended: {zh: "{check} 依据 {card}（版本 {version}）运行，规则经过修订，并在运行前冻结"}
reason.run-post-hoc: {zh: "{check} 依据 {card}（版本 {version}）运行，属事后分析：规则未预先固定"}
reason.data-seen: {zh: "{check} 的数据在 {card} 冻结之前已被读取"}
reason.frozen: {zh: "{card} 由 {reviewer} 于 {date} 冻结"}
reason.frozen-changed: {zh: "{card} 在冻结后被改动"}
reason.protocol-amended: {zh: "{origin} 此后已被 {card} 修订"}
reason.not-frozen: {zh: "{card} 尚未冻结"}
reason.holdout-sealed: {zh: "{card} 的留出集已封存，没有运行读取过它"}
reason.holdout-unsealed: {zh: "留出集由 {reviewer} 于 {date} 依据 {card} 启封"}
reason.holdout-untouched: {zh: "没有运行读取过 {card} 的留出集"}
reason.holdout-touched: {zh: "{card} 的留出集在启封后于 {date} 被 {check} 读取"}
reason.holdout-touched-early: {zh: "{card} 的留出集在启封前于 {date} 被 {check} 读取"}
reason.stub: {zh: "它是占位卡片"}
reason.unreadable: {zh: "知识库存在结构错误，可能掩盖未达标的结果：请运行 `kb lint`"}
reason.contradicts-inherited: {zh: "{card} 与 {origin} 相悖，而此论断取代或重复了后者"}
reason.conflict-inherited: {zh: "它取代或重复了 {origin}，而后者处于未解决的冲突 {card} 中"}
reason.counts-while-blocked: {zh: "{card} 尚待审核，在此期间仍作为不利证据计入"}
reason.objection-excused: {zh: "{card} 针对的是被它取代的 {origin}。所给理由：{reason}"}
reason.rests-on-refuted: {zh: "它依赖于已被检验否证的 {card}（{path}）"}
reason.weak-side-control: {zh: "{check} 达标，但其对照仅因数据量（{keys}）而未达标"}
reason.weak-unwatched: {zh: "{check} 达标，但 kb 无法得知：{why}"}
reason.amended-elsewhere: {zh: "{check} 仍然计入：{card} 虽修订了它，但检验的是别的论断、范围或方面"}
reason.failed-elsewhere: {zh: "{check} 于 {date} 未达标（{why}），至今仍未达标"}
reason.failed-awaits-run: {zh: "{check} 曾于 {date} 未达标（{why}），尚无更新的结果"}
reason.failed-frozen-data: {zh: "{check} 曾于 {date} 未达标（{why}）。它已冻结，而其数据此后有变动"}
reason.failed-fewer-rows: {zh: "{check} 曾于 {date} 未达标（{why}），此后改用了更少的数据行，或去掉了某个文件"}
reason.failed-uncounted-data: {zh: "{check} 曾于 {date} 未达标（{why}）。此后有文件变动，而 kb 无法比较其行数"}
reason.failed-earlier-data: {zh: "{check} 曾于 {date} 未达标（{why}），此后又改回了更早的数据"}
reason.failure-inherited: {zh: "{check} 是针对 {card} 未达标的，而此论断接替了它的位置、文字或检验"}
reason.rows: {zh: "{check} 的数据有变动：{date} 时为 {before} 行，现为 {after} 行"}
reason.failure-holds-here: {zh: "在此论断的某个检验以 `amends` 修订 {check} 并给出 `reason` 之前，该次未达标一直有效。以新的文字取代原论断的论断也可以自己给出 `reason`"}
reason.weak-interval: {zh: "{check} 在这些数据行上达标，但 {keys} 的区间跨过了阈值"}
reason.descriptive: {zh: "{check} 是描述性的：它只针对这些数据行，不推及新的种子或任务"}
reason.from-snapshot: {zh: "{check} 的原始文件不在此处，因此以其快照 {path} 为准。`kb run --verify` 会据此重新计算"}
reason.reading: {zh: "{check}：{note}"}

# A formalization beside its source, in the preview
beside.title: {en: "Beside the source", zh: "对照原文"}
beside.link: {en: "Read each part beside the source", zh: "逐条对照原文"}
beside.definition: {en: "Definition", zh: "定义"}
beside.quotes: {en: "Quotes", zh: "引文"}
beside.count: {en: "Found in the source for {found} of {count} parts.", zh: "共 {count} 条，其中 {found} 条的引文已在原文中找到。"}
beside.others: {en: "Check these first:", zh: "请先核对："}
beside.sign: {en: "Sign in a terminal", zh: "在终端签署"}
beside.no-pdf: {en: "To open the paper at each passage, put its PDF here:", zh: "如需打开论文的对应页，请将 PDF 放在："}
beside.no-text: {en: "The source has no text yet. To add the text and the PDF, run:", zh: "该文献还没有文本。如需添加文本和 PDF，请运行："}
beside.page: {en: "Page {page}", zh: "第 {page} 页"}
beside.pages: {en: "Pages {page}–{last}", zh: "第 {page}–{last} 页"}
beside.line: {en: "Line {line}", zh: "第 {line} 行"}
beside.next-page: {en: "next page", zh: "下一页"}
beside.open-at: {en: "Open the PDF at page {page}", zh: "打开 PDF 第 {page} 页"}
beside.unanchored: {en: "This part has no quote. Look for its basis in the paper.", zh: "此条没有引文，请在论文中查找其依据。"}
beside.unchecked: {en: "The quote is not checked, as the source has no readable text.", zh: "该文献没有可读的文本，引文未经核对。"}
beside.not-found: {en: "This quote is not in the source.", zh: "原文中找不到这段引文。"}
beside.difference: {en: "Struck words are only in the quote. Underlined words are only in the source.", zh: "带删除线的字词只见于引文，带下划线的只见于原文。"}
beside.nearest: {en: "The nearest passage:", zh: "最接近的段落："}
