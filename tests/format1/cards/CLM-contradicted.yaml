id: CLM-contradicted
title: Claim, contradicted
statement: It holds.
