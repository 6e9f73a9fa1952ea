-- Every table of people or results comes after this one, so a mistake in a seed changes none.
-- depends_on: {{ ref('int_task_problems') }}
-- depends_on: {{ ref('int_predictor_problems') }}
-- depends_on: {{ ref('int_score_problems') }}
-- depends_on: {{ ref('int_design_problems') }}
-- depends_on: {{ ref('int_sweep_problems') }}
-- depends_on: {{ ref('int_screening_problems') }}

{{ config(post_hook='{{ adopt_inputs() }}') }}

select * from {{ source('omop', 'inputs') }}
