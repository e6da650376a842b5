- id: cognate-drift
  name: cognate drift
  description: Fails when a change reaches one function but not its twins or copies.
  entry: cognate drift --staged
  language: system
  pass_filenames: false
  types_or: [c, c++, c#, go, java, javascript, jsx, python, rust, ts, tsx]
