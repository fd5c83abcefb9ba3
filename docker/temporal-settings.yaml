# Temporal's dynamic configuration.
frontend.enableServerVersionCheck:
  - value: false
system.enableActivityEagerExecution:
  - value: true
