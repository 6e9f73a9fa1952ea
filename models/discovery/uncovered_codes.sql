select
    sheet.rank,
    sheet.concept_id,
    sheet.concept_name,
    sheet.n_smd_significant,
    sheet.top_outcomes,
    min(sheet.decision) as decision,
    codes.is_rare,
    sheet.is_synthetic
from {{ ref('review_worksheet') }} as sheet
inner join {{ ref('code_ranking') }} as codes
    on sheet.concept_id = codes.concept_id
cross join {{ ref('stg_settings') }} as settings
where sheet.covered_by is null and sheet.rank <= settings.review_top_codes
group by all
order by 1
