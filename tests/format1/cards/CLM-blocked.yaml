id: CLM-blocked
title: Claim, blocked
statement: It holds.
assumes: [FRM-outdated/AX-1, FRM-renamed/AX-1, FRM-pending/AX-1]
