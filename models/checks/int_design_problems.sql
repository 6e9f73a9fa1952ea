{{ config(post_hook='{{ stop_on_problems() }}') }}

with design_problems as (
    select
        concat_ws('', 'designs.csv, design ', design_id) as place,
        case
            when design_id is null then 'design_id is blank'
            when count(*) over (partition by design_id) > 1 then 'the id is repeated'
            when design_id in (select scores.score_id from {{ definitions('score_components') }} as scores)
                then 'the id is that of a score'
            when coalesce(lower(algorithm), '') not in ('lasso', 'xgboost')
                then 'algorithm must be lasso or xgboost'
            when coalesce(lower(predictor_kind), '') not in ('none', 'phenotypes', 'codes')
                then 'predictor_kind must be none, phenotypes or codes'
        end as fault
    from {{ definitions('designs') }}
)

{{ list_problems(['design_problems']) }}
