id: CLM-rival
title: Claim, rival
statement: It holds.
