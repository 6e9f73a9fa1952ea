with codes as (
    select
        sheet.concept_id,
        min(sheet.rank) as rank,
        bool_or(sheet.decision is not null) as is_reviewed,
        bool_or(sheet.decision = 'unspecific') as is_unspecific,
        bool_or(sheet.decision = 'existing') as is_existing,
        bool_or(sheet.decision in ('chronic', 'acute', 'drug')) as is_new,
        bool_or(sheet.covered_by is not null) as is_covered,
        bool_or(sheet.is_synthetic) as is_synthetic
    from {{ ref('review_worksheet') }} as sheet
    cross join {{ ref('stg_settings') }} as settings
    where sheet.rank <= settings.review_top_codes
    group by all
)

select
    count(*) as n_codes,
    {% for state in ['reviewed', 'unspecific', 'existing', 'new', 'covered'] %}
        count(case when is_{{ state }} then 1 end) as n_codes_{{ state }},
    {% endfor %}
    min(case when not is_reviewed then rank end) as next_rank,
    bool_or(is_synthetic) as is_synthetic
from codes
