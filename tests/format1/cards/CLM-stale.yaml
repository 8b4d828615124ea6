id: CLM-stale
title: Claim, stale
statement: It holds.
