name: Timra
description: Index a built site or crawl a live one, and write its search as static files
branding:
  icon: search
  color: green

inputs:
  source:
    description: Folders and URLs to index, one on each line. Default, those in the config file.
  out:
    description: The output folder. Default, FOLDER/timra for one folder, and else timra.
  config:
    description: The config file. Default, timra.toml if there is one.
  args:
    description: More options for `timra build`, separated by white space, such as --allow-loss.
  cache:
    description: Whether to keep the crawl state between runs, so that only changes are fetched.
    default: "true"

outputs:
  out:
    description: The folder that the search was written to.
    value: ${{ steps.build.outputs.out }}
  pages:
    description: The number of pages in the index.
    value: ${{ steps.build.outputs.pages }}
  report:
    description: The path of the build's JSON report, which is also written when the build fails.
    value: ${{ steps.build.outputs.report }}

runs:
  using: composite
  steps:
    - id: install
      name: Install Timra
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action/install.sh"

    - id: state
      name: Find the crawl state
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action/state.sh"
      env:
        SOURCE: ${{ inputs.source }}
        CONFIG: ${{ inputs.config }}

    - if: inputs.cache == 'true'
      uses: actions/cache/restore@v6
      with:
        path: ${{ steps.state.outputs.paths }}
        key: ${{ steps.state.outputs.key }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.state.outputs.key }}-

    - id: build
      name: Build the search
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action/build.sh"
      env:
        SOURCE: ${{ inputs.source }}
        OUT: ${{ inputs.out }}
        CONFIG: ${{ inputs.config }}
        ARGS: ${{ inputs.args }}
        CACHE: ${{ inputs.cache }}
        PRIVATE_REPOSITORY: ${{ github.event.repository.private }}

    # Also after a failure: the next run resumes the crawl, and still knows the pages it had.
    # Saved now and not when the job ends, by when a later step may have fetched private pages.
    - if: always() && steps.build.outputs.save == 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ steps.state.outputs.paths }}
        key: ${{ steps.state.outputs.key }}-${{ github.run_id }}-${{ github.run_attempt }}
