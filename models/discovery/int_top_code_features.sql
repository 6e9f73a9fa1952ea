select features.*
from {{ ref('code_features') }} as features
inner join {{ ref('code_ranking') }} as ranking
    on features.concept_id = ranking.concept_id
cross join {{ ref('stg_settings') }} as settings
where ranking.rank <= settings.learn_top_codes
