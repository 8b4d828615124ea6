id: VER-contract-hinge
title: The hinge on a flat curve
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-hinge, FRM-contract/TH-8]
basis: formula
method: sds
data: data/contract/curves.csv
params: {observation: curve, age: age, response: response, delta: 0.05}
where: {curve: flat}
expect:
  v_order: {equals: 0}
control:
  where: {curve: dips}
scope: {estimator: V_order, margin: above 0}
notes: |
  **This check fails.** Each pair of a flat curve adds $\delta$, so it scores 0.05. The value of $\delta$ is our
  choice, and any positive one fails.

  The control, 0.1, 0.5, 0.9, 0.45, 0.9, breaks the order by 0.45 and scores only 0.065.
