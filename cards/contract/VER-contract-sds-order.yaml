id: VER-contract-sds-order
title: By SDS, the policy never grows bolder as its estimate ages
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies]
facet: decision
basis: synthetic
method: sds
data: data/contract/compliant/staleness.csv
params: {observation: unit, age: age, response: response}
expect:
  ignores_age: {equals: false}
control:
  data: data/contract/ignores_age/staleness.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  The response is whether the policy waits, at four ages. The control's curve is flat, which keeps the order. It fails
  only because this check also expects a response to age.
