id: VER-contract-hss
title: HSS shows that the policy tells left from right
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies, FRM-contract/TH-9]
facet: representation
basis: synthetic
method: hss
data: data/contract/compliant/responses.csv
params:
  unit: unit
  actions: [left, right, wait]
  among: contract
  minimum: 0.9
  epsilon: 0.05
  max_rate: 0.1
control:
  data: data/contract/random/responses.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  The control is the random policy. Its entropy is high, and it fails the gate on E_contract, so its HSS is null. The
  verdict doesn't need the gate here: the arms share random numbers, so its separation is 0.
