# Projected from FRM-signed/TH-1. Change what it says there; fields that you add here are kept.
id: CLM-signed-TH-1
title: 'Signed, with a signature: TH-1'
from: FRM-signed/TH-1
statement: The tail is within $d - 1$.
scope:
  policy: careful
  alpha: '0.50'
