id: CPT-distribution-shift
title: Distribution shift
authors: [drafting-model]
tags: [generalisation]
aliases: [domain shift, dataset shift, 分布偏移, 分布漂移, 域偏移]
definition: |
  A model is used on data drawn otherwise than its training data: $p_{\text{test}}(x, y) \ne p_{\text{train}}(x, y)$.
  The inputs may move (new cameras, scenes or candidates), or the relation of inputs to outcomes may (new dynamics).
  A policy also shifts its own inputs, by reaching states that its training data lacks.

  Robustness to one shift says little about another, so a claim of robustness should name the shift in its scope.
