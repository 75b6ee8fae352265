# Publishes the site to GitHub Pages. What goes out is a student release: no reference, hidden
# test or instructor's page. docs/instructor/site.md has the settings.
name: Publish the site
on:
  workflow_dispatch:
  push:
    branches: [main]
permissions:
  contents: read
concurrency:
  group: pages
jobs:
  build:
    # A push publishes only once the instructor has said how far the course has got.
    if: github.event_name == 'workflow_dispatch' || vars.COURSE_THROUGH != ''
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pages: read
    env:
      THROUGH: ${{ vars.COURSE_THROUGH }}
      SOLUTIONS_THROUGH: ${{ vars.COURSE_SOLUTIONS_THROUGH || '0' }}
      CONFIRM: ${{ vars.COURSE_LAST_ANSWER == 'yes' && '--yes' || '' }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install -e ".[docs]"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Make a student release, and build its site
        env:
          COURSE_SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          last=$(python -c "from coursekit.model.course import current_course as c; print(c().stages[-1].number)")
          course release "$RUNNER_TEMP/release" --through "${THROUGH:-$last}" --solutions-through "$SOLUTIONS_THROUGH" $CONFIRM
          cd "$RUNNER_TEMP/release"
          course site --build "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
