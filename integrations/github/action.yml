name: Cognate drift
description: Fails a pull request that changes one port but not its twins, and suggests the patch.
inputs:
  cognate:
    description: The program, which an earlier step installs.
    default: cognate
  base:
    description: The branch or commit that the change is compared with, from their merge base.
    default: origin/${{ github.base_ref || github.event.repository.default_branch }}
  siblings:
    description: Other repositories that the setting `ports` names, one `URL FOLDER [BRANCH]` to a line.
    default: ""
  token:
    description: The workflow's or an app's token, for the comment. Empty for none.
    default: ${{ github.token }}
outputs:
  patch:
    description: The file with the ported edits. It exists only if there are some.
    value: ${{ runner.temp }}/cognate.patch
runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/cognate-cache
        key: cognate-${{ runner.os }}-${{ github.sha }}
        restore-keys: cognate-${{ runner.os }}-
    - shell: bash
      run: python3 "$GITHUB_ACTION_PATH/../pull_request.py"
      env:
        COGNATE: ${{ inputs.cognate }}
        COGNATE_BASE: ${{ inputs.base }}
        COGNATE_SIBLINGS: ${{ inputs.siblings }}
        COGNATE_TOKEN: ${{ inputs.token }}
        COGNATE_PATCH: ${{ runner.temp }}/cognate.patch
        XDG_CACHE_HOME: ${{ runner.temp }}/cognate-cache
