select
    database_id,
    'impossible_values' as check_id,
    'warning' as severity,
    n_impossible as n_rows,
    concat(
        'Some values of column ', feature_id, ' are impossible for ', expected,
        '; they are ', case when is_enforced then 'taken as unknown' else 'used as they are' end
    ) as message
from {{ ref('int_flat_ranges') }}
where n_impossible > 0
union all
select
    database_id,
    'repeated_rows' as check_id,
    'warning' as severity,
    count(distinct person_id) as n_rows,
    concat(
        'More rows repeat another than chance explains. Copies stay on one side of the split, ',
        'but each counts as a person, so intervals may be too narrow'
    ) as message
from {{ source('omop', 'flat_outcomes') }}
where person_id != original_id
group by database_id
union all
select
    database_id,
    'strong_columns' as check_id,
    'warning' as severity,
    null as n_rows,
    message
from {{ ref('int_flat_giveaways') }}
union all
select
    database_id,
    'identifying_columns' as check_id,
    'note' as severity,
    null as n_rows,
    concat(
        'Left out, as they identify people: ', {{ joined_text('feature_id', 'feature_id') }}
    ) as message
from {{ source('omop', 'flat_columns') }}
-- `screening_missingness` lists those of the screening table.
where left_out_because is not null and database_id != 'screening'
group by database_id
