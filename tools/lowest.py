"""For `make lowest`: prints the lowest version that pyproject.toml allows of what users install."""

import re
import tomllib
from pathlib import Path
from typing import Any

_REQUIREMENT = re.compile(r"(?P<name>[\w.-]+(\[.*?\])?)[^;]*?>=\s*(?P<lowest>[\w.]+)[^;]*(?P<marker>;.*)?")


def pins(project: dict[str, Any]) -> list[str]:
    """The extras that users install are those that `dev` includes."""
    extras, wanted = project["optional-dependencies"], list(project["dependencies"])
    for requirement in extras["dev"]:
        if own := re.fullmatch(rf"{project['name']}\[(.*)\]", requirement):
            wanted += [each for extra in own[1].split(",") for each in extras[extra.strip()]]
    return [_pin(requirement) for requirement in wanted]


def _pin(requirement: str) -> str:
    """An exact version, as a resolver would quietly pass over a bound that can't be installed."""
    if not (found := _REQUIREMENT.fullmatch(requirement)):
        raise SystemExit(f"pyproject.toml gives no lowest version for {requirement}. Add one with >=")
    return f"{found['name']}=={found['lowest']}{found['marker'] or ''}"


if __name__ == "__main__":
    settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    print(*pins(settings["project"]), sep="\n")
