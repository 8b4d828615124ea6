id: CLM-old
title: CLM-old
statement: The mean cost is almost nothing.
superseded_by: CLM-new
