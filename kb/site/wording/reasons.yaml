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
