"""One module a method, named after it with `_` for `-`, that defines METHOD.

`lint` imports these modules for their parameters, so they import NumPy, SciPy and `kb.methods` only inside
the function that measures. Modules whose names start with `_` hold shared code.
"""
