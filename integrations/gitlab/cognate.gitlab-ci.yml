# Fails a merge request that changes one port but not its twins. The job's image needs cognate, git
# and python3. Copy ../pull_request.py into your repository, as COGNATE_SCRIPT.
cognate-drift:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    COGNATE_SCRIPT: .gitlab/pull_request.py
    COGNATE_BASE: $CI_MERGE_REQUEST_DIFF_BASE_SHA
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.cognate-cache
  script:
    - python3 "$COGNATE_SCRIPT"
  cache:
    key: cognate
    paths: [.cognate-cache]
    when: always
  artifacts:
    when: always
    paths: [cognate.patch]
    reports:
      codequality: gl-code-quality-report.json
