id: CLM-own
title: CLM-own
statement: No cost is over the limit.
