"""How kb found links when it wrote the first projected cards and the first digests of a claim's wording.

This is part of the stored format, and never changes. Nothing else may read a text with it.
"""

import re
from collections.abc import Callable

_LINK = re.compile(
    r"""
      ^[ ]{0,3}(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n (?s:.*?) (?:^[ ]{0,3}(?P=fence)|\Z)
    | (?<!`)(?P<ticks>`{1,2})(?!`) (?>(?:[^`]++|(?!(?P=ticks)(?!`))`++)*) (?P=ticks)
    | \$\$ (?>(?:[^$\\]++|\\(?s:.))+) \$\$
    | \\\[ (?>(?:[^\\]++|\\[^\[\]])+) \\\]
    | \\\( (?>(?:[^\\]++|\\[^()])+) \\\)
    | \$(?!\s) (?>(?:[^$\\]++|\\(?s:.))+) (?<!\s)\$(?!\d)
    | \[\[ (?P<link>[A-Za-z]++-[^\[\]\n]*+) \]\]
    | \\[\\$`]
    """,
    re.VERBOSE | re.MULTILINE,
)


def relinked(text: str, target: Callable[[str], str]) -> str:
    def spelt(match: re.Match[str]) -> str:
        name, colon, value = (match["link"] or "").strip().partition(":")
        return f"[[{target(name)}{colon}{value}]]" if name else match[0]

    return _LINK.sub(spelt, text) if "[[" in text else text
