id: CLM-contested
title: Claim, contested
statement: It holds.
