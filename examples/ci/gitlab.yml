# Copy to .gitlab-ci.yml. It expects opconform in requirements.txt, and the target in pytest's
# settings (opconform_target).
stages: [test, report]

default:
  image: python:3.11
  before_script:
    - pip install -r requirements.txt

shard:
  stage: test
  parallel: 4
  script:
    - >-
      pytest --opconform-shard="$CI_NODE_INDEX/$CI_NODE_TOTAL"
      --opconform-report="results/shard-$CI_NODE_INDEX.json"
      --opconform-reproduce=results/reproducers
      --junitxml="results/junit-$CI_NODE_INDEX.xml"
  artifacts:
    when: always
    paths: [results]
    reports:
      junit: results/junit-*.xml

merge:
  stage: report
  when: always # also after a shard has failed, or was killed
  script:
    - opconform merge results/shard-*.json -o results/report.json || status=$?
    - if [ -f results/report.json ]; then opconform report results/report.json -o results/report.html; fi
    - exit "${status:-0}"
  artifacts:
    when: always
    paths: [results]
