# Copy to .github/workflows/ in a Maven project that has a contract test.
name: Turnproof

on:
  pull_request:
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read

jobs:
  conformance:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      # A pull request gets the same cases every time, and the nightly run looks for new ones.
      TURNPROOF_EFFORT: ${{ github.event_name == 'schedule' && 'thorough' || 'standard' }}
      TURNPROOF_SEED: ${{ github.event_name == 'schedule' && 'random' || '42' }}
      TURNPROOF_RULESET: "1"
      TURNPROOF_REPORT: ${{ github.workspace }}/target/turnproof
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      # The dev.turnproof artifacts must be in a repository that the build can reach.
      - run: mvn --batch-mode test
      - name: Show the verdict
        if: ${{ !cancelled() }}
        run: find "$TURNPROOF_REPORT" -name summary.md -exec cat {} + >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: turnproof-report
          path: ${{ env.TURNPROOF_REPORT }}
