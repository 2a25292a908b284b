name: Integration Guard
description: Checks a pull request as it would be once merged, and reports conflicts that git does not see.
branding:
  icon: git-merge
  color: green

inputs:
  path:
    description: The folder in which actions/checkout put the repository.
    default: .

# Values reach the scripts through `env` alone, so that no shell reads them as code. Caches are saved by steps of their
# own, since actions/cache saves nothing after a blocking verdict.
runs:
  using: composite
  steps:
    - id: guard
      name: Name the Guard's build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sources=$(find package-lock.json tsconfig.json prisma scripts src -name generated -prune -o -type f -print |
          LC_ALL=C sort | xargs git hash-object | git hash-object --stdin)
        echo "folder=$(pwd -P)" >> "$GITHUB_OUTPUT"
        echo "key=integration-guard-build-$RUNNER_OS-$RUNNER_ARCH-$sources" >> "$GITHUB_OUTPUT"

    - id: build
      uses: actions/cache/restore@v6
      with:
        key: ${{ steps.guard.outputs.key }}
        path: |
          ${{ steps.guard.outputs.folder }}/node_modules
          ${{ steps.guard.outputs.folder }}/dist

    - if: steps.build.outputs.cache-hit != 'true'
      name: Build the Guard
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/build.mjs"

    - if: steps.build.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        key: ${{ steps.guard.outputs.key }}
        path: |
          ${{ steps.guard.outputs.folder }}/node_modules
          ${{ steps.guard.outputs.folder }}/dist

    - id: restored
      uses: actions/cache/restore@v6
      with:
        key: integration-guard-types
        restore-keys: integration-guard-types-
        path: ${{ runner.temp }}/integration-guard/packages

    - name: Check the merge
      shell: bash
      env:
        CHECKOUT: ${{ inputs.path }}
        GITHUB_TOKEN: ${{ github.token }}
        GUARD_CACHE_DIR: ${{ runner.temp }}/integration-guard
      run: node "$GITHUB_ACTION_PATH/dist/cli/main.js" check --format github --repo "$CHECKOUT"

    # The key changes only when the check has fetched a package's types.
    - id: types
      if: ${{ !cancelled() }}
      name: Name the dependencies' types
      shell: bash
      run: |
        if cd "$RUNNER_TEMP/integration-guard/packages" 2> /dev/null; then
          echo "key=integration-guard-types-$(printf '%s\n' * | git hash-object --stdin)" >> "$GITHUB_OUTPUT"
        fi

    - if: ${{ !cancelled() && steps.types.outputs.key && steps.types.outputs.key != steps.restored.outputs.cache-matched-key }}
      uses: actions/cache/save@v6
      with:
        key: ${{ steps.types.outputs.key }}
        path: ${{ runner.temp }}/integration-guard/packages
