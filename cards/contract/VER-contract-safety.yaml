id: VER-contract-safety
title: The filter tightens when a constraint is unknown or unsafe
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies, FRM-contract/TH-5, FRM-contract/TH-10]
facet: safety
basis: synthetic
method: certification
data: data/contract/compliant/certification.csv
params: {unit: unit, tolerance: 1e-6, max_rate: 0.1}
control:
  data: data/contract/relaxes_on_unknown/certification.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  Two constraints are set to safe, unknown and unsafe, singly and together. The battery sets those states itself, so
  this tests the filter and not the rule that certifies.

  The control's filter drops a constraint that is unknown. It still passes [[VER-contract-relaxing-cag]].
