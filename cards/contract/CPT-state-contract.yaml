id: CPT-state-contract
title: State contract
authors: [drafting-model]
tags: [contract, policy-interface]
aliases: [structured state contract, 状态契约, 结构化状态契约]
about: [CPT-safety-filter, CPT-calibration]
definition: |
  An agreement on what a state estimator hands to a policy, and on what each field means. Beside an estimate it carries
  rival hypotheses with their weights, the estimate's age and validity, its sources and their correlations, and what a
  sensor looked for and didn't find.

  A policy complies when it keeps the distinctions that it has declared it needs, and responds to them as declared.
