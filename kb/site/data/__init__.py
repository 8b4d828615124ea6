"""What each page says, as frozen values. Templates see these, and never the library.

A `Markup` is finished HTML. A label, a caveat or a `key` is a key in wording/.
"""
