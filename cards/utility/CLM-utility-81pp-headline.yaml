id: CLM-utility-81pp-headline
title: The 81 pp headline follows the protocol's own rule
authors: [drafting-model]
tags: [utility, manipulation]
statement: Applying [[PRO-utility-v1]] to the source's published seeds gives the 81 points that its summary features.
scope: {benchmark: LIBERO, base_model: pi0.5, figures: as published}
concepts: [BMK-libero, CPT-preregistration]
about: [FRM-utility/OB-2, CLM-utility-71pp]
notes: >-
  Stated in order to be tested. It concerns which figure the rule selects, not whether one seed gained 81 points or
  whether the data is useful.
