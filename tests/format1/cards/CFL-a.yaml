id: CFL-a
title: A closed conflict
statement: Not both.
between: [CLM-rival, CLM-untested]
resolution: They differ.
