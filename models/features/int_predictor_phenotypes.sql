-- depends_on: {{ ref('int_predictor_problems') }}

select distinct sets.cohort_id
from {{ ref('predictor_sets') }} as sets
inner join {{ ref('study_settings') }} as settings
    on lower(sets.set_id) = lower(settings.predictor_set)
