id: CLM-python
title: Claim, python
statement: It holds.
