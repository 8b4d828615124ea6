id: CLM-untested
title: Claim, untested
statement: It holds.
