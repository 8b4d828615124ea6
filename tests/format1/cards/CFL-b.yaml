id: CFL-b
title: An open conflict
statement: Not both.
between: [CLM-rival, CLM-contested]
