limit: 20
