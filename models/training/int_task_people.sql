select
    labels.database_id,
    labels.task_id,
    labels.person_id,
    labels.has_outcome,
    labels.is_test,
    labels.fold,
    labels.draw,
    subjects.subject_id,
    subjects.age,
    subjects.sex
from {{ ref('labels') }} as labels
inner join {{ ref('int_subjects') }} as subjects
    on {{ same_subject('labels', 'subjects') }}
