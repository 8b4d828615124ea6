# Projected from FRM-a/OB-1. Change what it says there; fields that you add here are kept.
id: EVI-a-OB-1
title: 'FRM-a: OB-1'
from: FRM-a/OB-1
statement: It dropped 3 of 40.
source: PPR-a
contradicts:
  - CLM-a-TH-1
quote: it dropped 3 of 40 objects
