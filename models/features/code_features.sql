select distinct
    subjects.subject_id,
    events.concept_id
from {{ ref('stg_omop__events') }} as events
inner join {{ ref('int_subjects') }} as subjects
    on events.database_id = subjects.database_id and events.person_id = subjects.person_id
where
    events.domain in ('condition', 'drug')
    and events.concept_id != 0
    and events.start_date <= subjects.as_of_date
