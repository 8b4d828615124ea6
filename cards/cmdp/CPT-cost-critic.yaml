id: CPT-cost-critic
title: Cost critic
authors: [drafting-model]
tags: [cmdp, safety]
aliases: [safety critic, 代价 critic, 代价评论家, 代价价值函数]
about: [CPT-constrained-mdp, CPT-calibration]
definition: |
  A learned estimate $\hat Q_C$ of the cost still to come, after action $a$ in state $s$ and then the policy $\pi$:

  $$Q_C^\pi(s, a) = \mathbb E_\pi\!\left[\sum_{t=0}^{T-1} \gamma^t c_t \,\middle|\, s_0 = s,\ a_0 = a\right]$$

  It is optimistic (乐观) where $\hat Q_C < Q_C^\pi$. Its target depends on the dynamics, and a safety filter is part of
  those. So a statement about its error must say whether the filter is on.
