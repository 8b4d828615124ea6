id: CLM-amended
title: Claim, amended
statement: It holds.
