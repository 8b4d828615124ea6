# Projected from FRM-signed/OB-1. Change what it says there; fields that you add here are kept.
id: EVI-signed-OB-1
title: 'Signed, with a signature: OB-1'
from: FRM-signed/OB-1
statement: Costs were low.
source: PPR-a
supports:
  - CLM-signed-TH-1
locator: Section 1
quote: Costs stay low.
