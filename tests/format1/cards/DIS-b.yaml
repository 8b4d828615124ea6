id: DIS-b
title: Later
stub: true
