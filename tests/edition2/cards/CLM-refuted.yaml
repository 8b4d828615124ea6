id: CLM-refuted
title: CLM-refuted
statement: The mean cost is very low.
