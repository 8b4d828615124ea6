id: CLM-described
title: CLM-described
statement: On these rows the mean cost is under the budget.
