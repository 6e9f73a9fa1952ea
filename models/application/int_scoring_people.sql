select
    dates.*,
    false as has_outcome,
    subjects.subject_id,
    subjects.age,
    subjects.sex
from {{ ref('int_scoring_dates') }} as dates
inner join {{ ref('int_subjects') }} as subjects
    on {{ same_subject('dates', 'subjects') }}
