exposures:
  - name: study_questions
    label: The study's questions
    type: analysis
    description: The ready SQL in `analyses/`.
    owner: {name: phenorisk}
    depends_on:
      - ref('design_comparison')
      - ref('model_performance')
      - ref('predictor_importance')
      - ref('attrition')

  - name: bi_tools
    label: BI tools
    type: dashboard
    description: The aggregate tables that people browse and chart.
    owner: {name: phenorisk}
    depends_on:
      - ref('model_performance')
      - ref('model_coefficients')
      - ref('gbm_importance')
      - ref('tuning_trace')
      - ref('task_summary')
      - ref('attrition')

  - name: code_review
    label: Review worksheet
    config: {enabled: "{{ 'discovery' in var('parts') }}"}
    type: application
    description: The spreadsheet in which a clinician names the phenotype behind each top code.
    owner: {name: phenorisk}
    depends_on:
      - ref('int_worksheet_file')
      - ref('review_progress')
      - ref('uncovered_codes')

  - name: shared_outputs
    label: Report, results and models
    type: dashboard
    description: "`report.html`, `results/` and `models/`, with counts rounded."
    owner: {name: phenorisk}
    depends_on:
      - ref('published')
