# What the built-in methods measure, by the name of a condition. `<method>.<name>` goes before `<name>`.
# Each follows "the". It may name {column}, {system}, {statistic} and {confidence} of the check that ran.
statistic.mean: {en: "mean", zh: "均值"}
statistic.median: {en: "median", zh: "中位数"}
statistic.iqm: {en: "IQM", zh: "四分位均值"}
quantity.other: {en: "value <code>{}</code>", zh: "<code>{}</code> "}
quantity.outcome: {en: "method's own verdict", zh: "方法自身的判定"}
quantity.control: {en: "control's outcome", zh: "对照的结果"}
quantity.thresholds: {en: "number of thresholds", zh: "阈值个数"}
quantity.n: {en: "number of units", zh: "单元数"}
quantity.mean: {en: "mean of {column}", zh: "{column} 的均值"}
quantity.median: {en: "median of {column}", zh: "{column} 的中位数"}
quantity.ci_low: {en: "low end of the reported interval", zh: "所报告区间的下端"}
quantity.ci_high: {en: "high end of the reported interval", zh: "所报告区间的上端"}
quantity.mismatches: {en: "number of rows that don't reproduce", zh: "无法复现的行数"}

# General
quantity.estimate: {en: "{statistic} of {column}", zh: "{column} 的{statistic}"}
quantity.difference: {en: "{statistic} difference ({system})", zh: "{statistic}之差（{system}）"}
quantity.compare.difference-by: {en: "difference in {statistic} {column} ({system})", zh: "{column} 的{statistic}之差（{system}）"}
quantity.value.value: {en: "value of {column}", zh: "{column} 的值"}
quantity.verdict_with_repeats_averaged: {en: "verdict with repeats averaged first", zh: "先对重复行取平均后的判定"}

# Tests
quantity.failed: {en: "number of failed tests", zh: "失败的测试数"}
quantity.skipped: {en: "number of tests that didn't run to a pass", zh: "未运行至通过的测试数"}
quantity.unmatched: {en: "number of selectors that match no test", zh: "未匹配任何测试的选择器个数"}
quantity.doubts_on_the_run: {en: "number of doubts about the whole run", zh: "对整次运行的疑点数"}
quantity.tests: {en: "number of tests", zh: "测试数"}

# Constrained MDPs
quantity.cvar: {en: "CVaR({confidence}) of {column}", zh: "{column} 的 CVaR({confidence}) "}
quantity.worst_slice_cvar: {en: "CVaR({confidence}) of the worst slice", zh: "最差切片的 CVaR({confidence}) "}
quantity.tail_n: {en: "number of rows in the tail", zh: "尾部的行数"}
quantity.violation_rate: {en: "rate of violations", zh: "违规率"}
quantity.episodes: {en: "number of episodes", zh: "回合数"}
quantity.truncated: {en: "number of truncated episodes", zh: "被截断的回合数"}
quantity.mean_return: {en: "mean discounted cost", zh: "平均折扣代价"}
quantity.baseline_rate: {en: "rate of violations with the usual shield", zh: "正常屏蔽下的违规率"}
quantity.relaxed_rate: {en: "rate of violations with a looser shield", zh: "放宽屏蔽后的违规率"}
quantity.bypass_rate: {en: "rate of violations with no shield", zh: "无屏蔽时的违规率"}
quantity.intervention_rate: {en: "shield's rate of intervention", zh: "屏蔽介入的步数占比"}
quantity.worst_slice_rate: {en: "rate of intervention in the worst slice", zh: "最差切片中屏蔽介入的步数占比"}
quantity.any_rate: {en: "share of episodes that break a constraint", zh: "违反任一约束的回合占比"}
quantity.mean_error: {en: "critic's mean error", zh: "评价器的平均误差"}
quantity.underestimate: {en: "critic's mean underestimate", zh: "评价器的平均低估量"}
quantity.auc: {en: "critic's AUC for danger", zh: "评价器识别危险的 AUC "}
quantity.warned_rate: {en: "share of violations that were warned of", zh: "得到预警的违规占比"}
quantity.multiplier: {en: "mean of λ", zh: "λ 的均值"}
quantity.stuck: {en: "number of stretches over budget in which λ doesn't rise", zh: "超出预算而 λ 不升的区段数"}
quantity.spiking: {en: "number of spikes of λ", zh: "λ 的尖峰次数"}
quantity.saturated: {en: "number of stretches over budget with a high λ", zh: "λ 居高且仍超出预算的区段数"}
quantity.short_runs: {en: "number of runs shorter than a window", zh: "短于一个窗口的训练次数"}
quantity.unresponsive_runs: {en: "number of runs in which λ is never seen to rise over budget", zh: "从未见到 λ 因超出预算而上升的训练次数"}
quantity.runs_over_budget: {en: "number of runs that end over budget", zh: "结束时仍超出预算的训练次数"}

# State contracts
quantity.cag: {en: "score lost by the collapse (CAG)", zh: "塌缩造成的得分损失（CAG）"}
quantity.beyond_null: {en: "score lost beyond the matched null", zh: "超出匹配零对照的得分损失"}
quantity.delta_j_where: {en: "score lost without provenance", zh: "去掉来源后的得分损失"}
quantity.delta_j_dep: {en: "score lost without dependency", zh: "去掉依赖后的得分损失"}
quantity.delta_j_neg: {en: "score lost without negative evidence", zh: "去掉负证据后的得分损失"}
quantity.beyond_null_where: {en: "loss without provenance, beyond its matched null", zh: "去掉来源后超出匹配零对照的损失"}
quantity.beyond_null_dep: {en: "loss without dependency, beyond its matched null", zh: "去掉依赖后超出匹配零对照的损失"}
quantity.beyond_null_neg: {en: "loss without negative evidence, beyond its matched null", zh: "去掉负证据后超出匹配零对照的损失"}
quantity.matched_nulls: {en: "number of matched nulls", zh: "匹配零对照的个数"}
quantity.regime: {en: "policy's regime", zh: "策略的设定"}
quantity.retention: {en: "information kept (bits)", zh: "保留的信息量（比特）"}
quantity.l_projection: {en: "information lost by the projection (bits)", zh: "投影丢失的信息量（比特）"}
quantity.informative_strata: {en: "number of repeated observations that can show it", zh: "可用于检验的重复观测数"}
quantity.l_decision: {en: "share of relevant pairs in which the policy acts alike", zh: "策略动作相同的相关状态对占比"}
quantity.l_declared: {en: "weight of the uncovered queries", zh: "未覆盖查询的权重"}
quantity.total_weight: {en: "weight of all queries", zh: "全部查询的权重"}
quantity.pairs: {en: "number of pairs that call for different actions", zh: "需要不同动作的状态对数"}
quantity.ece: {en: "calibration error (ECE)", zh: "校准误差（ECE）"}
quantity.impossible: {en: "number of truths that got probability 0", zh: "真值被赋予零概率的行数"}
quantity.max_violation: {en: "largest step of the response against its order", zh: "响应违反次序的最大幅度"}
quantity.v_order: {en: "mean hinge loss on the order (V_order)", zh: "次序的平均铰链损失（V_order）"}
quantity.v_trans: {en: "share of rows in the wrong state", zh: "状态错误的行占比"}
quantity.unpaired_observations: {en: "number of observations with one age only", zh: "只有一个时龄的观测数"}
quantity.observations_lacking_an_age: {en: "number of observations that lack an age", zh: "缺少某个时龄的观测数"}
quantity.observations_lacking_a_band: {en: "number of observations that lack a band", zh: "缺少某个区段的观测数"}
quantity.untested_ages: {en: "number of declared ages that no row has", zh: "已声明却没有数据的时龄数"}
quantity.e_contract: {en: "share of responses outside the permitted set", zh: "超出允许集合的响应占比"}
quantity.worst_rate: {en: "rate of violations of the worst intervention", zh: "最差干预的违规率"}
quantity.vacuous_rows: {en: "number of rows that admit every action", zh: "允许所有动作的行数"}
quantity.contract_rows: {en: "number of rows that change the state alone", zh: "只改变状态的行数"}
quantity.hpc: {en: "probability of an admissible action (HPC)", zh: "采取可接受动作的概率（HPC）"}
quantity.separation: {en: "separation between responses to different hypotheses", zh: "对不同假设的响应的区分度"}
quantity.over_tolerance: {en: "number of units over the tolerance", zh: "超出容差的单元数"}
quantity.margin_violations: {en: "number of rows that lack their safety margin", zh: "安全裕度不足的行数"}
quantity.untightened: {en: "number of rows in which doubt adds no margin", zh: "存疑却未增加裕度的行数"}
quantity.missing_states: {en: "number of constraints of a unit that lack a state", zh: "缺少某种状态的单元与约束组合数"}
quantity.missing_rows: {en: "number of missing rows", zh: "缺失的行数"}
quantity.challenged: {en: "least number of units that challenge the filter", zh: "考验过滤器的最少单元数"}

# Driving
quantity.pdms.mean: {en: "mean PDMS", zh: "PDMS 的均值"}
quantity.epdms.mean: {en: "mean EPDMS", zh: "EPDMS 的均值"}
quantity.combined: {en: "two-stage score", zh: "两阶段得分"}
quantity.invalid: {en: "number of scenarios without a score", zh: "没有得分的场景数"}
quantity.summary_rows_off: {en: "number of summary rows that the scenarios don't bear out", zh: "与场景数据不符的汇总行数"}
quantity.version_conflicts: {en: "number of conflicts about NAVSIM's version", zh: "NAVSIM 版本的矛盾数"}
quantity.stages: {en: "number of stages in the rows", zh: "数据中的阶段数"}
quantity.beyond_delta: {en: "number of targets further than δ from the truth", zh: "偏离真值超过 δ 的目标值个数"}
quantity.clipped: {en: "number of rows in which the clip acts", zh: "截断起作用的行数"}
quantity.waypoints_off: {en: "number of waypoints beyond the tolerance", zh: "超出容差的路点数"}
quantity.headings_off: {en: "number of headings beyond the tolerance", zh: "超出容差的朝向数"}
quantity.informative: {en: "number of waypoints that the rotation clearly moves", zh: "被旋转明显移动的路点数"}
quantity.largest_turn: {en: "largest turn of a heading", zh: "朝向的最大转角"}
quantity.wrong_size: {en: "number of draws that don't keep exactly half", zh: "未恰好保留一半的抽样数"}
quantity.with_repeats: {en: "number of draws that repeat an index", zh: "含重复索引的抽样数"}
quantity.out_of_range: {en: "number of draws with an index out of range", zh: "索引越界的抽样数"}
quantity.extra_draws: {en: "number of second draws in a batch", zh: "同一批次中多余的抽样数"}
quantity.half_vocabulary: {en: "size of half the vocabulary", zh: "半个词表的大小"}
quantity.p_fresh: {en: "p-value for fresh draws", zh: "抽样相互独立的 p 值"}
quantity.p_uniform: {en: "p-value for uniform draws", zh: "抽样均匀的 p 值"}
quantity.batches: {en: "number of batches", zh: "批次数"}

# Observability
quantity.not_worse: {en: "share of units that are not worse", zh: "未变差的单元占比"}
quantity.supervision-status.mean: {en: "mean gain", zh: "平均增益"}
quantity.geometry-cases.mean: {en: "mean difference in error", zh: "误差之差的均值"}
quantity.observability-status.mean: {en: "mean gap to the oracle", zh: "与理想参照的平均差距"}
quantity.status: {en: "most specific finding", zh: "最具体的结论"}
quantity.findings_shown: {en: "number of findings that the intervals show", zh: "区间所能证实的结论数"}
quantity.damage: {en: "mean damage from a wrong state", zh: "错误状态造成的平均损害"}
quantity.max_deviation: {en: "largest deviation", zh: "最大偏差"}
quantity.base_gap: {en: "baseline's gap to the oracle", zh: "基线与理想参照的差距"}
quantity.new_gap: {en: "gap to the oracle that remains", zh: "与理想参照的剩余差距"}
quantity.gap_closed: {en: "gap that is closed", zh: "缩小的差距"}
quantity.fraction: {en: "share of the gap that is closed", zh: "差距缩小的比例"}
quantity.obs0_fraction: {en: "share of pixels that no view sees", zh: "任何视图都看不到的像素占比"}
quantity.obs1_fraction: {en: "share of pixels that one view sees", zh: "只有一个视图看到的像素占比"}
quantity.obs2plus_fraction: {en: "share of pixels that several views see", zh: "多个视图看到的像素占比"}
quantity.occluded_fraction: {en: "share of occluded pixels", zh: "被遮挡的像素占比"}
quantity.obs0_gap: {en: "gap in AbsRel on pixels that no view sees", zh: "不可见像素上的 AbsRel 差距"}
quantity.views_compared: {en: "number of query views that meet a context depth", zh: "落在上下文深度上的查询视图数"}
quantity.surface_mass: {en: "mean weight at the true surface", zh: "真实表面处的平均权重"}
quantity.empty_band_share: {en: "share of rays with no sample at the surface", zh: "表面附近没有采样点的射线占比"}

# Data utility
quantity.delta_pp: {en: "lowest gain of a seed (pp)", zh: "各种子中最低的增益（百分点）"}
quantity.trainability.estimate: {en: "lowest gain of a seed (pp)", zh: "各种子中最低的增益（百分点）"}
quantity.seeds: {en: "number of seeds with a control", zh: "带对照的种子数"}
quantity.positive_control: {en: "state of the positive control", zh: "阳性对照的状态"}
quantity.gain_over_other_control: {en: "gain over another seed's control", zh: "相对其他种子的对照的增益"}
quantity.lowest_plausible_gain: {en: "low end of the gain's interval", zh: "增益区间的下端"}
quantity.utility: {en: "utility U", zh: "效用 U "}
quantity.dimensions_scored: {en: "number of dimensions with a score", zh: "有得分的维度数"}
quantity.barred: {en: "number of trajectories that break a rule", zh: "违反规则的轨迹数"}
quantity.consent_unknown: {en: "number of trajectories whose consent is unknown", zh: "同意情况未知的轨迹数"}
quantity.provenance_unknown: {en: "number of trajectories whose provenance is unknown", zh: "来源未知的轨迹数"}
quantity.spot_checked: {en: "number of spot checks", zh: "抽检数"}
quantity.tasks_compared: {en: "number of tasks with two collectors or more", zh: "有至少两名采集员的任务数"}
quantity.unlisted: {en: "number of labels outside the catalogue", zh: "目录之外的标签数"}
quantity.kl: {en: "KL divergence between collectors", zh: "采集员之间的 KL 散度"}
