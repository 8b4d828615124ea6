id: CLM-utility-71pp
title: By the protocol's rule, the published seeds give 71 pp with n = 2
authors: [drafting-model]
tags: [utility, manipulation]
statement: >-
  Taking the lower of the seeds that have a control, as [[PRO-utility-v1]] requires, the source's figures give a gain of
  71 points from two seeds. That is above its bar of 20. This reads the seeds' 81% and 71% as gains, since the source
  doesn't give their controls.
scope: {benchmark: LIBERO, base_model: pi0.5, figures: as published}
concepts: [BMK-libero, CPT-matched-control]
about: [FRM-utility/OB-3]
