"""What the methods that run, or report on, the user's own code share. It is no sandbox.

A record binds only declared files. If the code read another, a change there would leave its run current. So
`watching` runs the code with `guest.watcher` in each of its Python processes, and `reads` judges their log.
"""
