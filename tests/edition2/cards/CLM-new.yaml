id: CLM-new
title: CLM-new
statement: The second policy has a low cost.
reason: The failure was of the first policy, and this claim is about the second.
