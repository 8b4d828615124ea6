id: VER-contract-sds-bands
title: By SDS, the policy drives before 0.1 s and waits after it
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies, FRM-contract/TH-4]
facet: decision
basis: synthetic
method: sds
data: data/contract/compliant/staleness.csv
params: {observation: unit, age: age, response: band, bands: {0: normal, 0.1: fallback}}
control:
  data: data/contract/ignores_age/staleness.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  The ages are 0, 0.08, 0.12 and 0.4 s, so the switch is placed only to within 0.02 s. The control drives at all four.
