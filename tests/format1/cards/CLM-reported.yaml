id: CLM-reported
title: Claim, reported
statement: It holds.
