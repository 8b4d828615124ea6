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
errors: {en: "Errors", zh: "错误"}
errors.advice: {en: "The library has errors. To see how to mend each one, run", zh: "知识库中存在错误。要查看各项错误的修正方法，请运行"}
errors.here: {en: "The file of this card has errors.", zh: "此卡片的文件存在错误。"}
errors.deleted: {en: "Cards that were frozen are gone.", zh: "有已冻结的卡片被删除。"}
subject: {en: "What the library is about", zh: "本库的主题"}
topics: {en: "Main tags", zh: "主要标签"}
comma: {en: ", ", zh: "、"}
dark: {en: "Switch to dark mode", zh: "切换到深色模式"}
light: {en: "Switch to light mode", zh: "切换到浅色模式"}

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
lead.cards: {en: "Every card. A filter also finds the parts of formalizations, such as their theorems.", zh: "全部卡片。使用筛选时，也会列出形式化的组成部分，例如定理。"}
lead.matrix: {en: "Each claim, with its checks and its direct premises. Only a check on real results can make a claim supported.", zh: "每个论断及其检验和直接前提。只有基于真实结果的检验才能构成支持。"}
lead.reviews: {en: "Cards that wait for a person. Whatever rests on them is blocked.", zh: "等待人工审核的卡片。依赖它们的内容都处于受阻状态。"}
lead.protocols: {en: "Rules that are meant to be fixed before results are seen, each with its amendments.", zh: "应在看到结果之前固定的规则，及其历次修订。"}
lead.reports: {en: "The report of each data utility check, as its deciding run recorded it.", zh: "各项数据效用检验的报告，取自起决定作用的那次运行。"}
lead.glossary: {en: "The library's concepts and benchmarks, and the terms that its sources use.", zh: "本库的概念与基准，以及各文献所用的术语。"}
lead.graph: {en: "A card stands below what it rests on, and above what rests on it. Choose another card to move to it.", zh: "卡片所依赖的内容在其上方，依赖它的内容在其下方。点选其他卡片即可移动。"}
needs-script: {en: "The graph needs JavaScript. Each card's page lists the same links.", zh: "关系图需要 JavaScript。各卡片的页面列有同样的链接。"}
table-needs-script: {en: "The table needs JavaScript. The pages below list the same cards.", zh: "此表需要 JavaScript。下列页面列有同样的卡片。"}
by-kind: {en: "By kind", zh: "按类别"}
own-claims: {en: "The library's own claims", zh: "本库自己的论断"}
matrix.real: {en: "Checks on real results", zh: "基于真实结果的检验"}
matrix.other: {en: "Other checks", zh: "其他检验"}
matrix.premises: {en: "Direct premises", zh: "直接前提"}
matrix.trace: {en: "all levels", zh: "全部层级"}
matrix.no-check: {en: "no check", zh: "没有检验"}
matrix.none: {en: "none", zh: "无"}
no-current-run: {en: "no current run", zh: "没有当前的运行"}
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
gate.is: {en: "{gate} is a review by a person.", zh: "{gate} 是一项人工审核。"}
gate.says: {en: "{gate} is a review in which a person confirms: “{title}”.", zh: "{gate} 是一项人工审核，审核人须确认：“{title}”。"}
gate.signers: {en: "Who can sign: {names}.", zh: "可签署的人：{names}。"}
gate.nobody: {en: "Nobody can sign yet. Add a person who can under reviewers in kb.yaml.", zh: "目前无人可以签署。请在 kb.yaml 的 reviewers 中添加有资格的审核人。"}
gate.stub: {en: "Nobody can sign a stub.", zh: "占位卡片不能签署。"}
gate.needs: {en: "It takes {count} people.", zh: "需要 {count} 人签署。"}
gate.queue: {en: "See it in the review queue", zh: "在审核队列中查看"}
count-of-cards: {en: "{count} of the library's cards and parts", zh: "{count} 张卡片或组成部分"}
since: {en: "Changed since the review by {reviewer} on {date}:", zh: "{reviewer} 于 {date} 审核之后的变动："}
change.changed: {en: "changed", zh: "已改动"}
change.added: {en: "newly relied on", zh: "新增依赖"}
change.removed: {en: "no longer relied on", zh: "不再依赖"}
change.unavailable: {en: "unavailable", zh: "无法读取"}
state.amended: {en: "amended", zh: "已被修订"}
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
ui.search: {en: "Search", zh: "搜索"}
ui.found: {en: "{count} found", zh: "找到 {count} 项"}
ui.nothing: {en: "Nothing matches.", zh: "没有匹配的内容。"}
ui.page: {en: "Page", zh: "页面"}
ui.card: {en: "Card", zh: "卡片"}
ui.kind: {en: "Kind", zh: "类别"}
ui.state: {en: "Status", zh: "状态"}
ui.tag: {en: "Tag", zh: "标签"}
ui.text: {en: "Words in any field", zh: "任意字段中的词"}
ui.any: {en: "Any", zh: "全部"}
ui.more: {en: "Show {count} more", zh: "再显示 {count} 项"}
ui.all: {en: "Show all {count}", zh: "显示全部 {count} 项"}
ui.unknown.kind: {en: "There is no kind “{name}”.", zh: "没有“{name}”这个类别。"}
ui.unknown.state: {en: "There is no status “{name}”.", zh: "没有“{name}”这个状态。"}
ui.unknown.card: {en: "There is no card “{name}”.", zh: "没有“{name}”这张卡片。"}
ui.renamed: {en: "{name} was renamed to {card}.", zh: "{name} 已更名为 {card}。"}
ui.view.near: {en: "Neighbours", zh: "相邻卡片"}
ui.view.impact: {en: "All that rests on it", zh: "依赖它的全部内容"}
ui.view.trace: {en: "All that it rests on", zh: "它依赖的全部内容"}
ui.none.impact: {en: "Nothing rests on it.", zh: "没有内容依赖它。"}
ui.none.trace: {en: "It rests on nothing.", zh: "它不依赖任何内容。"}
ui.through: {en: "through {card}", zh: "经由 {card}"}
ui.also: {en: "also through {card}", zh: "也经由 {card}"}
link.part of: {en: "Part of", zh: "所属"}
back.part of: {en: "Its part", zh: "组成部分"}
ui.open: {en: "Open its page", zh: "打开页面"}
ui.go: {en: "Go to a card by ID or title", zh: "按 ID 或标题定位卡片"}
ui.menu: {en: "Menu", zh: "菜单"}
