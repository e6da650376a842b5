- id: cognate-drift
  name: cognate drift
  description: Fails when a change reaches one function but not its twins or copies.
  entry: cognate drift --staged
  language: system
  pass_filenames: false
  # A list of types would miss deletions, and the extensions that a project maps.
  always_run: true
