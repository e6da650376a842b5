- id: cognate-drift
  name: cognate drift
  description: Fails when a change reaches one function but not its twins or copies.
  entry: cognate drift --staged
  language: system
  pass_filenames: false
  types_or:
    [astro, c, c++, c#, cuda, dart, go, ino, java, javascript, jsx, jupyter, kotlin, php, pyi, python,
     ruby, rust, svelte, swift, ts, tsx, vue]
