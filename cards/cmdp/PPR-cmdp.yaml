id: PPR-cmdp
title: 'Cost estimation bias in constrained MDPs: the safety layer seems to work'
authors: [drafting-model]
tags: [cmdp, safety]
about: [CPT-constrained-mdp, CPT-safety-filter, CPT-tail-risk]
notes: |
  A Chinese essay (约束 MDP 的代价估计偏差) with an introduction and eleven numbered sections. The English title is ours.
  Our copy has no author, date, version or address. It cites no work and reports no measurement.
