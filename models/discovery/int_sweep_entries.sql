with exposed as (
    {{ first_exposures(ref('int_sweep_targets')) }}
)

select
    exposed.database_id,
    exposed.person_id,
    targets.target_key,
    exposed.index_date,
    least(exposed.index_date + 365, periods.end_date) as risk_end
from exposed
inner join {{ ref('int_sweep_targets') }} as targets
    on exposed.database_id = targets.database_id and exposed.target_id = targets.target_id
inner join {{ this_pass(ref('int_followed_periods')) }} as periods
    on
        exposed.database_id = periods.database_id
        and exposed.person_id = periods.person_id
        and exposed.index_date between periods.start_date + 365 and periods.end_date
inner join {{ this_pass(ref('int_people')) }} as people
    on exposed.database_id = people.database_id and exposed.person_id = people.person_id
-- An observation period whose person is not in the person table is no one's.
where coalesce(people.year_of_birth, people.gender_concept_id) is not null
