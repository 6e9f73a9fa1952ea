{% set columns = 'cells.snapshot_id, cells.family, cells.source_id, cells.value' %}

select {{ columns }} from {{ ref('predictor_values') }} as cells
where cells.family in ('demographic', 'phenotype')
union all
select {{ columns }} from {{ ref('predictor_values') }} as cells
inner join {{ ref('code_ranking') }} as ranking
    on cells.source_id = ranking.concept_id
cross join {{ ref('stg_settings') }} as settings
where cells.family = 'code' and ranking.rank <= settings.learn_top_codes
