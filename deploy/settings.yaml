# /etc/warren/settings.yaml. docs/configuration.md lists the keys.
proxy:
  trusted: [] # For nginx on this machine: [127.0.0.1]
