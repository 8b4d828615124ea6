id: CLM-crossing
title: CLM-crossing
statement: The mean cost is under the budget.
