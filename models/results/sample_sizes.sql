with counts as (
    select
        database_id,
        task_id,
        count_if(not is_test) as n_people_train,
        count_if(is_test) as n_people_test,
        least(count_if(has_outcome), count_if(not has_outcome)) as n_fewer,
        {{ exact_sum('case when has_outcome then weight end') }}
        / nullif({{ exact_sum('case when has_outcome is not null then weight end') }}, 0) as risk,
        -- Cases lost to follow-up have to be made up for.
        {{ exact_sum('case when has_outcome then weight end') }}
        / nullif(count_if(has_outcome and weight > 0), 0) as loss
    from {{ ref('labels') }}
    group by all
),

needs as (
    select
        fits.database_id,
        fits.task_id,
        fits.design_id,
        fits.n_parameters,
        counts.n_people_train,
        counts.n_people_test,
        counts.loss * {{ people_needed_to_fit('fits.n_parameters', 'counts.risk') }} as to_fit,
        counts.loss * {{ people_needed_to_judge('coalesce(aurocs.auroc, 0.5)', 'counts.risk') }}
            as to_judge
    from {{ ref('fits') }} as fits
    inner join counts
        on fits.database_id = counts.database_id and fits.task_id = counts.task_id
    -- With fewer, the sizes would give away their count.
    inner join {{ ref('stg_settings') }} as settings
        on counts.n_fewer >= settings.min_cell_count
    left join {{ ref('int_aurocs') }} as aurocs
        on {{ same_model('fits', 'aurocs') }}
    where fits.stage = 'train' and fits.status = 'ok'
),

rounded as (
    select
        *,
        {{ rounded_up('to_fit') }} as people_needed_to_fit,
        {{ rounded_up('to_judge') }} as people_needed_to_judge
    from needs
),

sizes as (
    select
        database_id,
        task_id,
        design_id,
        n_parameters,
        cast(n_people_train as bigint) as n_people_train,
        people_needed_to_fit,
        cast(n_people_test as bigint) as n_people_test,
        people_needed_to_judge,
        nullif(concat_ws(
            ' ',
            case
                when n_people_train < people_needed_to_fit
                    then concat(
                        'The training set is too small for this model: it would take ',
                        people_needed_to_fit, ' people.'
                    )
            end,
            case
                when n_people_test < people_needed_to_judge
                    then concat(
                        'The test set is too small to judge it closely: it would take ',
                        people_needed_to_judge, ' people.'
                    )
            end
        ), '') as caution
    from rounded
)

{{ with_database('sizes') }}
