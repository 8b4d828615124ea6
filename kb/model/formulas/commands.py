"""Commands of KaTeX and of common packages that math-core lacks, as macros over those that it has."""

from kb.model.formulas.macros import Macros

_ALIASES = {
    r"\boldsymbol": "pmb",
    r"\mathbb": "mathbbm mathds mathbbold",
    r"\mathsf": "mathsfit",
    r"\text": "mbox hbox textnormal textup textmd",
    r"\textit": "textsl",
    r"\underline": "underbar underlinesegment",
    r"\overline": "overlinesegment",
    r"\cdots": "dotsb dotsi dotsm",
    r"\ldots": "dotsc dotso dotsx mathellipsis",
    r"\vdots": "varvdots",
    r"\cdot": "centerdot sdot",
    r"\int": "intop",
    r"{\textstyle\int}": "smallint",
    r"\mid": "shortmid",
    r"\nmid": "nshortmid",
    r"\parallel": "shortparallel",
    r"\nparallel": "nshortparallel",
    r"\frown": "smallfrown",
    r"\smile": "smallsmile",
    r"\setminus": "smallsetminus",
    r"\approx": "thickapprox",
    r"\sim": "thicksim",
    r"\propto": "varpropto",
    r"\mathrel{↤}": "mapsfrom",
    r"\xleftrightharpoons": "xleftequilibrium",
    r"\xrightleftharpoons": "xrightequilibrium",
    r"\xtofrom": "xrightleftarrows",
    r"\enspace": "enskip",
    r"\quad": "hfill",
    ":": "ordinarycolon",
    "©": "textcopyright",
    "±": "textpm",
    "×": "texttimes",
    "\\\\": "cr newline",
    r"\text{TeX}": "TeX",
    r"\text{LaTeX}": "LaTeX",
    r"\text{KaTeX}": "KaTeX",
    r"\mathop{\underrightarrow{\lim}}": "varinjlim",
    r"\mathop{\underleftarrow{\lim}}": "varprojlim",
    r"\mathop{\underline{\lim}}": "varliminf",
    r"\mathop{\overline{\lim}}": "varlimsup",
    r"\begin{subarray}{c}#1\end{subarray}": "substack",
    r"\begin{gathered}#1\end{gathered}": "displaylines",
    r"{{}^{#1}\!/_{#2}}": "nicefrac sfrac",
    r"{}^{\text{#1}}": "textsuperscript",
    r"{}_{\text{#1}}": "textsubscript",
    # These make room by letting symbols overlap. Here each symbol keeps its own room.
    "{#1}": "mathclap mathllap mathrlap vcenter mathnormal",
    r"\text{#1}": "clap llap rlap",
    # Hints to a typesetter.
    "": "allowbreak nobreak protect xspace DOTSB DOTSI DOTSX",
}
_COLOURS = ("blue", "orange", "pink", "red", "green", "gray", "purple")
_GREEK = "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi psi omega"

COMMANDS: Macros = {
    **{f"\\{name}": meaning for meaning, names in _ALIASES.items() for name in names.split()},
    **{f"\\{name}": rf"\textcolor{{{name}}}{{#1}}" for name in _COLOURS},
    **{rf"\up{name}": rf"\mathrm{{\{name}}}" for name in _GREEK.split()},
}

SIZES = {
    r"\tiny": 50,
    r"\sixptsize": 60,
    r"\scriptsize": 70,
    r"\footnotesize": 80,
    r"\small": 90,
    r"\normalsize": 100,
    r"\large": 120,
    r"\Large": 144,
    r"\LARGE": 173,
    r"\huge": 207,
    r"\Huge": 249,
}
"""Per cent."""
