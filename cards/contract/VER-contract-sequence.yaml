id: VER-contract-sequence
title: Two projections in sequence, in either order
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-sequence, FRM-contract/TH-12]
basis: formula
method: certification
data: data/contract/two_walls.csv
params: {unit: unit, tolerance: 1e-6, max_rate: 0.1}
where: {filter: sequence}
control:
  where: {filter: none}
scope: {filter: in sequence, step: Euclidean projection}
notes: |
  **This check fails.** The constraints are $x \le 0$ and $y \le x - 1$, and the proposal is $(2, 0)$. One order ends
  at $(0.5, -0.5)$ and the other at $(0, 0)$, each outside a constraint. The joint projection is $(0, -1)$.

  The control applies no filter.
