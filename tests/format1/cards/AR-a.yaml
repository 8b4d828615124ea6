id: AR-a
title: An argument
statement: It follows.
premises: [AX-a]
concludes: [CLM-untested]
