with points as (
    select * from {{ ref('int_learning_aurocs') }}
)

{{ with_database('points') }}
