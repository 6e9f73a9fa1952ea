-- depends_on: {{ ref('build_inputs') }}

with dated as (
    select
        database_id,
        start_date
    from {{ ref('stg_omop__events') }}
    union all
    select
        database_id,
        cohort_start_date as start_date
    from {{ source('omop', 'cohort') }}
),

days as (
    select
        database_id,
        start_date,
        count(*) as n_records
    from dated
    group by all
),

months as (
    select
        database_id,
        max(start_date) as end_date,
        sum(n_records) as n_records
    from days
    where year(start_date) < 2500
    group by database_id, year(start_date), month(start_date)
),

-- A few records with stray dates do not show that the data go on.
filled as (
    select * from months
    qualify 10000 * n_records >= sum(n_records) over (partition by database_id)
)

select
    database_id,
    end_date,
    sum(n_records) over (partition by database_id order by end_date rows 2 preceding) >= 10000
        as is_abrupt
from filled
qualify end_date = max(end_date) over (partition by database_id)
