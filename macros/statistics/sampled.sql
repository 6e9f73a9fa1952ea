{# `candidates` with `excluded_at_step`: their `failed_step`, or `step` if a seeded sample of
   `sample_size` people leaves them out. Only those who need sampling are sorted. #}
{% macro sampled(candidates, keys, columns, step) -%}
    select
        {% for column in keys + ['person_id'] + columns %}candidates.{{ column }}, {% endfor %}
        coalesce(candidates.failed_step, case when left_out.person_id is not null then {{ step }} end) as excluded_at_step
    from {{ candidates }} as candidates
    left join (
        select distinct {{ keys | join(', ') }}, person_id
        from {{ candidates }}
        cross join (select random_seed from {{ ref('stg_settings') }}) as settings
        where failed_step is null and sample_size is not null
        qualify dense_rank() over (
            partition by {{ keys | join(', ') }} order by {{ seeded_hash('sample', 'random_seed', 'person_id') }}
        ) > sample_size
    ) as left_out
        on {% for key in keys %}candidates.{{ key }} = left_out.{{ key }} and {% endfor %}candidates.person_id = left_out.person_id
{%- endmacro %}
