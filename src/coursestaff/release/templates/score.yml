name: Score
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  score:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Check the stages that are started
        run: |
          status=0
          python start.py course check > "$RUNNER_TEMP/score.txt" || status=$?
          sed 's/^/    /' "$RUNNER_TEMP/score.txt" | tee -a "$GITHUB_STEP_SUMMARY"
          # Status 1 with a report is unfinished work. Anything else is a broken set-up.
          test "$status" -le 1 && test -s "$RUNNER_TEMP/score.txt"
