{{ config(materialized='one_step_view') }}

{% set measures = [
    ('demographic', "'age'", 'age', 'null', ref('snapshots')),
    ('demographic', "'sex'", 'null', 'sex', ref('snapshots')),
    ('points', "concat('points:', score_id)", 'points', 'null', ref('existing_scores')),
    ('column', 'feature_id', 'value', 'level', ref('int_flat_features')),
] + ([('feature', 'feature_id', 'value', 'level', ref('int_features'))] if runs('screening') else []) %}

{% for family, predictor_id, value, level, relation in measures %}
    select
        cells.snapshot_id,
        '{{ family }}' as family,
        listed.source_id,
        listed.predictor_id,
        case
            when cells.level is null then cells.value
            else array_position(listed.levels, cells.level) - 1
        end as value
    from (
        select{% if family == 'points' %} distinct{% endif %}
            database_id,
            snapshot_id,
            {{ predictor_id }} as predictor_id,
            cast({{ value }} as double) as value,
            cast({{ level }} as string) as level
        from {{ relation }}
    ) as cells
    inner join {{ ref('predictor_catalogue') }} as listed
        on
            cells.database_id = listed.database_id
            and cells.predictor_id = listed.predictor_id
            and listed.family = '{{ family }}'
    union all
{% endfor %}
{% for family, column in [('phenotype', 'cohort_id'), ('code', 'concept_id')] %}
    select
        snapshot_id,
        '{{ family }}' as family,
        {{ column }} as source_id,
        concat('{{ family }}:', {{ column }}) as predictor_id,
        1 as value
    from {{ ref(family ~ '_features') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
