-- The tasks and the sweep each build the cohorts that they need; this adds the rest.
with task_cohorts as (
    {{ task_cohort_ids() }}
),

scope as (
    select cohort_id from {{ ref('int_cohort_definitions') }}
    except
    select cohort_id from task_cohorts
    {% if runs('discovery') %}
        except
        select cohort_id from {{ definitions('sweep_outcomes') }}
    {% endif %}
)

select * from {{ this_pass(ref('int_task_cohorts')) }}
union all
{% if runs('discovery') %}
    select swept.* from {{ this_pass(ref('int_sweep_cohorts')) }} as swept
    anti join task_cohorts
        on swept.cohort_id = task_cohorts.cohort_id
    union all
{% endif %}
{{ full_history_cohorts('scope') }}
