-- Each part of the project builds the cohorts that it needs; this adds the rest.
with task_cohorts as (
    {{ task_cohort_ids() }}
),

sweep_cohorts as (
    select cohort_id from {{ definitions('sweep_outcomes') }}
    except
    select cohort_id from task_cohorts
),

screening_cohorts as (
    select cohort_id from ({{ screening_cohort_ids() }}) as wanted
    except
    select cohort_id from task_cohorts
    except
    select cohort_id from sweep_cohorts
),

scope as (
    select cohort_id from {{ ref('int_cohort_definitions') }}
    except
    select cohort_id from task_cohorts
    except
    select cohort_id from sweep_cohorts
    except
    select cohort_id from screening_cohorts
)

{% for part in ['task', 'sweep', 'screening'] %}
    select * from {{ ref('int_' ~ part ~ '_cohorts') }}
    where cohort_id in (select own.cohort_id from {{ part }}_cohorts as own)
    union all
{% endfor %}
{{ full_history_cohorts('scope') }}
