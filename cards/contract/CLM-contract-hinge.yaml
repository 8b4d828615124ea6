id: CLM-contract-hinge
title: The SDS hinge gives 0 to a legal flat response
authors: [drafting-model]
tags: [contract, policy-interface]
statement: |
  With a margin $\delta > 0$, the mean of $\max(0, r_i - r_j + \delta)$ over ordered pairs of ages is 0 for a response
  that doesn't change with age.
scope: {estimator: V_order, margin: above 0}
about: [FRM-contract/TH-8]
notes: |
  Stated in order to be tested. kb's `sds` reports this mean, and takes its verdict from the largest violation.
