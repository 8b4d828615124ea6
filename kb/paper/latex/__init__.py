"""Reading a LaTeX manuscript, and writing kb-values.tex. kb runs no TeX, and expands no macro."""
