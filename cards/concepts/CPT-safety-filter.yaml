id: CPT-safety-filter
title: Safety filter
authors: [drafting-model]
tags: [safety]
aliases: [shield, safety layer, 安全过滤器, 安全滤波器, 安全层, 安全屏障]
about: [CPT-tail-risk]
definition: |
  A component between a policy and its actuators that replaces a proposed action $a$ when it judges it unsafe. A
  common form executes the nearest action of an allowed set $\mathcal A_{\text{safe}}(s)$:

  $$a' = \arg\min_{u \in \mathcal A_{\text{safe}}(s)} \lVert u - a \rVert$$

  A low violation rate under a filter describes the policy and the filter together. To judge the policy itself,
  report how often the filter steps in, and evaluate with it switched off.
