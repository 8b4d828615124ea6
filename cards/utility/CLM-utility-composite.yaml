id: CLM-utility-composite
title: The curated data has a positive composite utility
authors: [drafting-model]
tags: [utility, manipulation]
statement: Under [[PRO-utility-v1]], the source's curated data has a utility $U > 0$.
scope: {benchmark: LIBERO, base_model: pi0.5, figures: as published}
concepts: [BMK-libero]
about: [FRM-utility/OB-4, CLM-utility-71pp]
notes: The source itself states no U. This card asks whether a buyer could work one out from what it publishes.
