id: CLM-premise
title: CLM-premise
statement: Costs can be left out of the design.
assumes: CLM-refuted
