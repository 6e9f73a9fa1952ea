with points as (
    select
        database_id,
        task_id,
        design_id,
        status,
        n_people_train,
        n_outcomes_train,
        train_share,
        n_people,
        n_outcomes,
        auroc,
        auroc_lower,
        auroc_upper,
        coarse_figures
    from {{ ref('int_learning_fits') }}
)

{{ with_database('points') }}
