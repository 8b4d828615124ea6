id: CPT-constrained-mdp
title: Constrained Markov decision process
authors: [drafting-model]
tags: [cmdp, safety]
aliases: [CMDP, constrained MDP, 约束 MDP, 约束马尔可夫决策过程]
about: [CPT-tail-risk, CPT-safety-filter]
definition: |
  A Markov decision process that has costs $c_k$ and budgets $d_k$ beside its reward. A policy is feasible when each
  expected discounted cost is within its budget, and the aim is the feasible policy of highest return:

  $$\max_\pi \; \mathbb E_\pi\!\left[\sum_{t=0}^{T-1} \gamma^t r_t\right] \quad \text{s.t.} \quad J_{C_k}(\pi) = \mathbb E_\pi\!\left[\sum_{t=0}^{T-1} \gamma^t c_{k,t}\right] \le d_k$$

  The budget binds an average over episodes. Any one episode may exceed it.
