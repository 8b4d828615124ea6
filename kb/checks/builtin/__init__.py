"""A subpackage for each family, and in it one module a method: named after it, and defining METHOD.

`lint` imports these modules for their parameters, so they import NumPy, SciPy and `kb.methods` only inside
the function that measures. Modules whose names start with `_` hold shared code.
"""
