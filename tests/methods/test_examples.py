"""Each public name of `kb.methods` documents its arguments and its result, with an example that runs."""

import doctest
import importlib
import inspect
import pkgutil
import re

import pytest

import kb.methods
from kb.checks.catalogue import builtin_names, find_method
from tests.support import PROJECT

MODULES = [
    kb.methods,
    *(importlib.import_module(m.name) for m in pkgutil.walk_packages(kb.methods.__path__, "kb.methods.")),
]


def named_in(text):
    yield from re.findall(r"\bkb\.methods(?:\.\w+)+", text)
    for module, names in re.findall(r"from (kb\.methods[\w.]*) import (\([^)]*\)|.*)", text):
        yield from (f"{module}.{name}" for name in re.findall(r"(\w+)(?: as \w+)?", names.split("#")[0]))


def public():
    """The functions and classes that a method, a page of the manual or an `__all__` names."""
    paths = [path for name in builtin_names() for path in find_method(name).functions]
    paths += [f"{module.__name__}.{name}" for module in MODULES for name in getattr(module, "__all__", ())]
    for page in [PROJECT / "README.md", *(PROJECT / "docs").rglob("*.md")]:
        paths += named_in(page.read_text(encoding="utf-8"))
    found = [pkgutil.resolve_name(path) for path in paths]
    return {f"{x.__module__}.{x.__name__}": x for x in found if inspect.isfunction(x) or inspect.isclass(x)}


PUBLIC = public()


def sections(docstring):
    parts = re.split(r"^(\w+)\n-+\n", docstring, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def arguments(subject):
    if inspect.isclass(subject) and issubclass(subject, Exception):
        return set()
    return set(inspect.signature(subject).parameters)


def test_each_way_of_naming_is_followed():
    names = {subject.__name__ for subject in PUBLIC.values()}
    assert {"cvar", "Episodes", "Knobs", "corruption", "compare"} <= names
    page = "`kb.methods.a.f(x)`\nfrom kb.methods.b import g, h as k  # why"
    assert set(named_in(page)) >= {"kb.methods.a.f", "kb.methods.b.g", "kb.methods.b.h"}


@pytest.mark.parametrize("path", sorted(PUBLIC))
def test_a_public_name_is_documented_and_its_example_runs(path):
    subject = PUBLIC[path]
    text = inspect.cleandoc(subject.__doc__ or "")
    parts = sections(text)

    entries = re.findall(r"^\S[^:\n]*", parts.get("Parameters", parts.get("Attributes", "")), re.MULTILINE)
    assert set(re.findall(r"\w+", " ".join(entries))) == arguments(subject)
    assert inspect.isclass(subject) or "Returns" in parts

    # No globals, so that the example also runs when a reader pastes it.
    example = doctest.DocTestParser().get_doctest(parts.get("Examples", ""), {}, path, None, 0)
    shown = "".join(step.want for step in example.examples)
    assert shown, "it needs an example that shows a result"
    used = "".join(step.source for step in example.examples if not step.source.startswith("from "))
    assert re.search(rf"\b{subject.__name__}\b", used + shown), "the example must use it"
    assert not re.search(r"array\(|np\.", shown), "NumPy's repr changes between versions: use tolist()"
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(example, out=report.append).failed, "".join(report)
