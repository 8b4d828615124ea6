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
