# Projected from FRM-a/TH-1. Change what it says there; fields that you add here are kept.
id: CLM-a-TH-1
title: 'A bounded error: TH-1'
from: FRM-a/TH-1
statement: The error $\size{e}$ is bounded.
