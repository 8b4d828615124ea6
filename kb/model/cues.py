"""The English and Chinese words by which `kb.model.numbers` tells a result from another number."""

import re


def _any(english: str, chinese: str = "") -> str:
    """Lists of patterns, apart by spaces. In English, `_` is a space or a hyphen, and `_?` one or none."""
    words = "|".join(english.split()).replace("_?", r"[\s-]*").replace("_", r"[\s-]+")
    return "(?:" + "|".join([rf"(?<![A-Za-z])(?:{words})(?![A-Za-z])", *chinese.split()]) + ")"


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_METRIC = _any(
    r"""accurac(?:y|ies) acc errors? scores? rewards? returns? success(?:es)? precision recall perplexity ppl
    bleu rouge(?:-\w)? meteor cider f1 em m?ap\d* m?iou auc auroc fid psnr ssim lpips r?mse mae wer cer ndcg
    mrr e?pdms cvar fps dice correlation latency throughput speed_?ups? win_rate top_[15] performance""",
    "准确率 正确率 精度 精确率 召回率 成功率 错误率 误差 得分 分数 奖励 回报 困惑度 性能 延迟 加速 胜率",
)
_CHANGE = _any(
    r"""achiev\w+ attain\w* reach\w* obtain\w* yield\w* improv\w+ outperform\w* surpass\w* exceed\w* beats?
    gains? boost\w* drops? dropped degrad\w+ reduc\w+ increas\w+ decreas\w+ rises? rose falls? fell better
    worse higher lower faster slower fewer scor(?:ed|ing) succeed\w* solve[sd]""",
    "达到 提升 提高 降低 下降 减少 增加 优于 高于 低于 超过 高出 取得",
)
_OTHER_RESULT = _any(
    r"""costs? loss(?:es)? regret gets? got
    (?:collision|failure|violation|completion|pass|hit|crash)_rates?""",
    "碰撞率 失败率 违规率 完成率 通过率 命中率 代价",
)
_KNOB = r"(?:learning_rates?|(?<!a\s)factors?|coefficients?|weights?|thresholds?|constants?)"
_SETTING = _any(
    rf"""{_KNOB}(?:_(?:of|for|on)(?:_[a-z]+){{1,3}})? lr drop_?out decay momentum temperature discount
    probabilit(?:y|ies) budgets? hyper_?parameters? smoothing clip\w* epsilon noise set sets setting fixed
    initiali[sz]\w+ splits? sampled? sampling randomly mask\w* crop\w* resiz\w+ use[sd]? using choose chosen
    select\w* weighted ratios? ranges? confidence significance_level tolerance batch_size""",
    """学习率 动量 衰减 温度 折扣 概率 阈值 系数 超参数 参数 设置 设为 设定 初始化 划分 随机 采样 权重
    比例 置信 取值 选取""",
)
_SIZE = _any(
    r"""[kmb] million billion thousand [kmgt]i?b [kmg]?hz parameters params epochs? steps? iterations? updates
    seeds? tasks? runs? trials? episodes? samples? examples? images? tokens? layers? gpus? pixels? units?
    rows? games? scenes? hours? days? years? times""",
    "万 亿 年 个(?!百分点) 轮 步 次 张 条 层 小时",
)

METRIC = _cue(_METRIC)
RESULT = _cue(f"{_METRIC}|{_CHANGE}|{_OTHER_RESULT}|⌗")
"""⌗ stands for a cited value. A number typed beside one is likely a result too."""
SETTING = _cue(_SETTING)
PART_OF_DATA = _cue(
    _any(r"on(?:_[\w.]+){0,3}?_(?:test\w*|val|validation|dev|eval\w*|train\w*)_(?:sets?|splits?)")
)
"""It says where a result was measured, though "set" and "split" are words of settings."""
METRIC_IS = _cue(rf"{_METRIC}\s*(?:of|is|was|reache[sd]|为|是|达到了?)\s*$")
SOLVES = _cue(_any(r"solve[sd] succeed(?:s|ed)_(?:in|on) (?:wins|won)(?:_(?:in|on))?") + r"\s*$")
P_IS = re.compile(r"(?<![A-Za-z])p\s*=\s*$")
SETTING_IS = _cue(
    _any(
        rf"""{_KNOB} lr drop_?out decay momentum temperature discount budgets? smoothing epsilon noise
        tolerance confidence (?:significance|confidence)_level batch_size set_to fixed_at""",
        "学习率 动量 衰减 温度 折扣 阈值 系数 权重 置信度 置信水平 设置 设为 设定",
    )
    + r"\s*(?:of|is|was|[=:：为是])?\s*$"
)
"""In a claim, a number is a setting only right after such a word."""
METRIC_FOLLOWS = _cue(rf"\s*(?:[A-Za-z-]+\s+)?(?<!of )(?<!for )(?<!and )(?:的)?{_METRIC}")
SETTING_FOLLOWS = _cue(
    r"\s*(?:的)?(?:"
    + _any(
        r"""confidence ci cis credible intervals? quantile percentile bootstrap\w* stratified level drop_?out
        probability chance labell?ed labels sparsity
        (?:of|for|as)(?:_\w+){0,2}_(?:data\w*|train\w*|valid\w+|labels|samples)""",
        "置信 区间 分位 概率 数据 样本 作为 用于",
    )
    + f"|{_SIZE})"
)
COUNTED = _cue(rf"\s*(?:of\s|(?!(?:on|in|per|at|over|for)\s)[A-Za-z-]+\s+)?{_SIZE}")
ASSIGNED = re.compile(r"(?:[α-ωΑ-Ω∑]\S*|(?<![A-Za-z])[A-Za-z](?:_\S+)?)\s*(?:[=<>≤≥∈≈]|为)\s*$")
"""`λ = 0.5`, and the level in `p < 0.05`."""
CONDITION = _cue(
    _any(r"if unless until must should (?:as|so)_long_as", "如果 若 必须 直到 要求")
    + "|"
    + _any(r"allow\w* requir\w+")
    + rf"(?![\s\S]*{_CHANGE})"
)
"""What follows is a rule of the experiment, not something that it found."""
REACHES = _cue(
    "(?:"
    + _any(
        r"is are was were by least most above below over under from to gets? got earn\w* has had about only",
        "为 是 达 到 了 高 低 多 少 从 至",
    )
    + rf"|{_CHANGE})\s*$|{_METRIC}\s*(?:of|[=:：])?\s*$"
)
"""What comes before a whole number that is a result."""
SHARE = _cue(r"\s+(?:out\s+)?of\s+(?:the\s+)?\d")
"""What follows 38 in "38 of 39 tasks"."""

NUMBERED = _cue(
    _any(
        r"""sections? sec subsections? chapters? appendix app tables? tab figures? figs? equations? eqs? eqn
        theorem thm lemma definition proposition corollary assumption algorithm version ver v release step""",
        "第 表 图 式 节 版本 算法 定理 附录",
    )
    + r"\.?\s*[(（]?$"
)
CAPITALISED = re.compile(r"(?<![\w-])([A-Za-z]*[A-Z][\w+-]*)[ \xa0]$", re.ASCII)
COMMON = _cue(
    _any("from to at by with about around only over under nearly almost the an? of and is ours mean")
)
IN_A_NAME = re.compile(r"[A-Za-z][-‑]$")
NAME_GOES_ON = re.compile(r"(?!(?:m?s|[cm]?m|dB)\b)[A-Za-z]|[-‑_][A-Za-z]|[节章]")

GREEK = _cue(
    r"(?:var)?(?:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|phi|psi|omega)"
)
STYLE = re.compile(r"text\w*|math\w+|bm|bf|boldsymbol|underline|[{}~,;! ]")
SYMBOLS = {"%": "%", "pm": "±", "times": "×", "sim": "≈", "approx": "≈", "uparrow": "↑", "downarrow": "↓"}
SYMBOLS |= {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "to": "→", "rightarrow": "→"}
_FIGURE = r"[-+−]?\s*[\d.,]++\s*+[%×x]?\s*+"
FIGURE = re.compile(
    r"[\s±×%≈↑↓→]*+|\s*+(?:[A-Za-zα]\w*+\s*+(?=[=<>≤≥≈]))?[=<>≤≥≈±↑↓]?\s*+"
    rf"{_FIGURE}(?:[_^]?\s*+[±→]\s*+{_FIGURE})?[↑↓]?\s*+"
)

TABLE_OF_RESULTS = _cue(
    _any(r"results? comparisons? ablations? evaluations? ours", "结果 对比 比较 消融 ↑ ↓")
)
TABLE_OF_SETTINGS = _cue(
    _any(r"(?:hyper_?)?parameters statistics configurations? settings ranges?", "参数 统计 配置 设置 分布")
)

SIGNIFICANT = _cue(_any(r"significant(?:ly)? statistically", "显著 明显"))
_HIGHER = _any("higher greater larger", "高于")
_LOWER = _any("lower smaller", "低于")
_WORSE = _any(r"worse inferior underperform\w* (?:outperformed|beaten|surpassed)_by", "差于 劣于 不如 落后")
_BETTER = _any(
    r"""outperform\w* beats? surpass\w* superior improves?_(?:up)?on improves?_over wins?(?!_rates?)""",
    "优于 胜过 超过 超越 领先 好于 强于 更好 更优",
)
_THAN = r"(?:[\s-]+\w+){0,3}\s+than\b"
WINS = _cue(
    rf"(?:(?P<higher>{_HIGHER}(?:(?<=于)|{_THAN}))|(?P<lower>{_LOWER}(?:(?<=于)|{_THAN}))|(?P<worse>{_WORSE})"
    rf"|{_BETTER}|{_any('better faster stronger more_accurate')}{_THAN})(?!\s*[\d⌗])"
)
"""Before a number, as in "higher than 90%", it compares no systems."""
GAINS = _cue(
    f"(?P<better>{_any(r'improve[sd]? (?<!higher.is.)(?<!lower.is.)better', '更好')})|"
    + _any(
        r"""improv(?:ing|ements?) boost\w* exceeds? higher(?!_is_better) ahead
        (?:best|state_of_the_art|sota)(?!(?:_\w+)?_(?:baselines?|checkpoints?|epochs?|prior|previous))""",
        r"提升 提高 最好 最佳 最优 更高 比[^，。；]{1,30}?[高好]",
    )
    + f"|{_any('more')}{_THAN}"
)
"""Too common to judge alone. They claim a win only in a sentence that points at one comparison."""
HEDGED = _cue(
    _any(
        r"""(?:not|no|neither|cannot|\w+n[’']t)(?:_\w+){0,3}?_(?:signific\w+|conclusive|show\w*|establish\w*)
        (?:in|non_?)significant\w* inconclusive within_(?:the_)?noise
        (?:includes?|contains?|holds?|spans?|crosses)_(?:zero|0)""",
        "不显著 不具有?统计 不能说明 无定论 包含零",
    )
)
EVERYWHERE = _cue(
    _any(r"(?:on|in|for|across)_(?:every|each)_(?:single_)?\w+ (?:on|in|for)_all_(?:\S+\s+){0,2}\w+s")
    + r"|(?:所有|全部|每个|每一|各个)[^，。；]{0,12}?[均都]"
)
ON_AVERAGE = _cue(_any(r"averag\w+ mean median iqm aggregat\w+ overall", "平均 总体 整体"))
REFERS_BACK = _cue(
    r"\s*"
    + _any(r"this these thus hence therefore the_(?:difference|gap|gain|improvement)", "这 该 因此 可见")
)
GOOD = _cue(_any(r"accuracy acc scores? rewards? returns? success precision recall f1 m?ap m?iou auc bleu"))
BAD = _cue(_any("errors? loss costs? latency perplexity r?mse mae wer fid regret"))
"""Columns of which more is better, and worse."""
SAME = _cue(
    _any(
        r"""no_(?:difference|effect|impact|loss|degradation) (?:does|do|did)_not_(?:differ|affect|hurt|matter)
        (?:is|are|was|were|statistically)_(?:equivalent|identical)
        (?:equivalent|identical)_(?:to|performance) on_par indistinguishable
        equally_well as_well_as_the as_good_as same_(?:performance|accuracy|reward)
        (?:is|are|was|were)_the_same perform\w*_(?:the_same|comparably|identically|similarly)
        (?:is|are|was|were|performance)_comparable (?:comparable|similar)_(?:performance|results)
        match(?:es)?_the_performance""",
        r"""没有差[异别] 无差[异别] 没有区别 没有影响 不影响 等效 等价 持平
        (?:相同|一样|相当)(?=\s*(?:[。，,.；（(]|$))""",
    )
)
NOT_WORSE = _cue(_any("not?_worse_than at_least_as_(?:good|well)_as non_?inferior", "不差于 不逊于 不劣于"))
NOT_ASSERTED = _cue(
    _any(r"not(?!_only) no nor never neither cannot whether if may might hypothesi[sz]e \w+n[’']t")
    + r"(?:(?!\b(?:but|and)\b)[^,;:]){0,30}$|without\s+$"
    + r"|(?:不(?![仅但同断])|未(?!来)|没|无法|是否|可能)[^，；：但]{0,12}$"
)
REAL = _cue(
    _any(
        r"real(?!_time|_valued)(?:_world)? in_practice deploy\w* physical hardware",
        "真实 实际(?!上) 实测 实车 真机 部署",
    )
)
SIMULATED = _cue(
    _any(r"simulat\w+ synthetic toy formula\w* analytic\w* in_theory", "仿真 模拟 合成 公式 理论")
)
