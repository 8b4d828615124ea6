# Kinds and fields have their labels in kb/model.
link.mentions: {en: "Mentions", zh: "提及"}
back.mentions: {en: "Mentioned by", zh: "提及此项"}

# Sections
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
