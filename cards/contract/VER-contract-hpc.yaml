id: VER-contract-hpc
title: With the dock on either side, the policy heads for it
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies]
facet: representation
basis: synthetic
method: hpc
data: data/contract/compliant/responses.csv
params: {unit: unit, actions: [left, right, wait], minimum: 0.9}
control:
  data: data/contract/random/responses.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  The dock and the estimate move together. The control picks one of three actions at random.
