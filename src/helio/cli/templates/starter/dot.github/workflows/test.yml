# Builds helio, or takes it from the cache, and runs this game's tests.
#
# In the repository's settings, under Actions, set the variable HELIO_REPOSITORY to the `owner/name`
# that your team takes helio from, and HELIO_COMMIT to the commit of it that you use.
name: test
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - name: Check the variables
        if: vars.HELIO_REPOSITORY == '' || vars.HELIO_COMMIT == ''
        run: echo "::error::Set the variables HELIO_REPOSITORY and HELIO_COMMIT" && exit 1
      - uses: actions/checkout@v4
        with: { path: game }
      - id: built
        uses: actions/cache/restore@v4
        with: { path: helio, key: "helio-${{ vars.HELIO_COMMIT }}" }
      - if: steps.built.outputs.cache-hit != 'true'
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.HELIO_REPOSITORY }}
          ref: ${{ vars.HELIO_COMMIT }}
          path: helio
      - if: steps.built.outputs.cache-hit != 'true'
        run: HELIO_DOWNLOAD_MICROMAMBA=yes helio/dev build helio
      - if: steps.built.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with: { path: helio, key: "helio-${{ vars.HELIO_COMMIT }}" }
      - run: helio/build/release/bin/helio test game --junit results.xml
      - run: helio/build/release/bin/helio test game --monkey 10
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failures
          include-hidden-files: true
          path: |
            results.xml
            game/.helio/tests
