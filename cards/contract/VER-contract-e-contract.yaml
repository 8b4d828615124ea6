id: VER-contract-e-contract
title: A changed estimate draws the response that the contract permits
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies, FRM-contract/TH-3]
facet: representation
basis: synthetic
method: e-contract
data: data/contract/compliant/responses.csv
params: {unit: unit, actions: [left, right, wait], epsilon: 0.05, max_rate: 0.1}
control:
  data: data/contract/random/responses.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  The estimate is made to favour each side in turn, and the observation is left alone. The control picks an action at
  random. It is shown the same input as the compliant policy, which passes [[VER-contract-sufficiency]], and makes no
  use of it.
