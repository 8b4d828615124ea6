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
