id: CLM-open
title: CLM-open
statement: The near one beats the baseline.
