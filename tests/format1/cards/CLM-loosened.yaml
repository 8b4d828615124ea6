id: CLM-loosened
title: Claim, loosened
statement: It holds.
