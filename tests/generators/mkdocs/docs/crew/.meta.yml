search:
  exclude: true
