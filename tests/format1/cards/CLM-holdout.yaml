id: CLM-holdout
title: Claim, holdout
statement: It holds.
needs: [tail]
