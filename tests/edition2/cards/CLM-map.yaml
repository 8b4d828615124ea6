id: CLM-map
title: CLM-map
statement: The final mAP is 95.7.
