"""What kb writes into a manuscript, or suggests for one, in its language."""

from kb.paper.manuscript import Language

_WORDS = {
    "stale": ("stale", "已过期"),
    "statistic.mean": ("Mean", "均值"),
    "statistic.median": ("Median", "中位数"),
    "statistic.iqm": ("IQM", "四分位均值"),
    "table.cells": ("{statistic} [95% interval]{size}.", "{statistic} [95% 区间]{size}。"),
    "table.n": ("; n = {n}", "；n = {n}"),
    "table.each-n": (" (n)", "（n）"),
    "table.joint": ("{statistic} [simultaneous 95% intervals]{size}.", "{statistic} [95% 同时区间]{size}。"),
    "table.highest": ("highest", "最高"),
    "table.lowest": ("lowest", "最低"),
    "table.best": ("Bold: the {best} on these data.", "粗体：在这些数据上{best}。"),
    "table.bold": ("Bold: the {best}, or not distinguishable from it.", "粗体：{best}，或与之无法区分。"),
    "status": ("Status", "状态"),
    "data": ("Data", "数据"),
    "method": ("Method", "方法"),
    "result": ("Result", "结果"),
    "verdict": ("Verdict", "判定"),
    "rows": ("{used} of {read} rows in {files} file(s)", "{files} 个文件，{read} 行中的 {used} 行"),
    "descriptive": ("these rows only", "仅限这些数据行"),
    "unchecked": ("the number {number} is not checked", "数字 {number} 未经核对"),
    "interval": (" ({level}interval {low} to {high}; n = {n})", "（{level}区间 {low} 至 {high}，n = {n}）"),
    "honest.unsettled": (
        "the difference between {a} and {b} was {difference}{interval}, which shows neither that one is "
        "better nor that they are alike.",
        "{a} 与 {b} 之差为 {difference}{interval}，既不能说明一方更优，也不能说明两者相同。",
    ),
    "honest.higher": (
        "{a} was higher than {b} by {difference}{interval}.",
        "{a} 比 {b} 高 {difference}{interval}。",
    ),
    "honest.lower": (
        "{a} was lower than {b}: the difference was {difference}{interval}.",
        "{a} 低于 {b}，两者之差为 {difference}{interval}。",
    ),
    "honest.descriptive": (
        "on these data, the difference between {a} and {b} was {difference}.",
        "在这些数据上，{a} 与 {b} 之差为 {difference}。",
    ),
    "honest.measured": ("we obtained {result}.", "我们得到 {result}。"),
    "basis.synthetic": ("In a simulation, ", "在仿真中，"),
    "basis.formula": ("In theory, ", "在理论上，"),
}


def words(key: str, language: Language) -> str:
    return _WORDS[key][language == "zh"]


def say(key: str, language: Language, **details: object) -> str:
    return words(key, language).format(**details)
