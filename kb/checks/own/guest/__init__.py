"""Code that runs in the user's Python, which may be 3.9 and may lack kb and its dependencies.

So these files don't import each other, and exchange only built-in types with kb. The worker imports the
drivers as top-level modules, and `kb_` keeps their names apart from the user's.
"""
