{# One row for each selector and each record that it matches. Rules that ask for the same records
   share one selector, so a visit is matched once however many cohorts need it. #}
{% macro matching_records(snapshots) -%}
    with selectors as (
        select * from {{ ref('int_cohort_rules') }}
        where rule_key in (select selector_key from rules)
    ),

    selector_concepts as {{ once() }} (
        select
            concepts.database_id,
            concepts.concept_id,
            selectors.domain,
            selectors.selector_key,
            selectors.has_limits,
            selectors.concept_set_id is null as is_source
        from {{ this_pass(ref('int_cohort_concepts')) }} as concepts
        inner join selectors
            on
                concepts.cohort_id = selectors.cohort_id
                and concepts.concept_set_id = coalesce(selectors.concept_set_id, selectors.source_concept_set_id)
    ),

    selector_sources as (
        select concepts.database_id, concepts.concept_id, selectors.selector_key
        from {{ this_pass(ref('int_cohort_concepts')) }} as concepts
        inner join selectors
            on
                concepts.cohort_id = selectors.cohort_id
                and concepts.concept_set_id = selectors.source_concept_set_id
        where selectors.has_two_sets
    ),

    matches as (
        {% for column, is_source in [('concept_id', false), ('source_concept_id', true)] %}
            select events.*, wanted.selector_key, wanted.has_limits
            from {{ ref('stg_omop__events') }} as events
            inner join selector_concepts as wanted
                on
                    events.{{ column }} = wanted.concept_id
                    and events.database_id = wanted.database_id
                    and events.domain = wanted.domain
            where wanted.is_source = {{ is_source }} and events.{{ column }} is not null
            union all
        {% endfor %}
        select events.*, selectors.selector_key, selectors.has_limits
        from {{ ref('stg_omop__events') }} as events
        inner join selectors
            on events.domain = selectors.domain
        where
            selectors.concept_set_id is null and selectors.source_concept_set_id is null
            and events.domain in ({{ domains_taken_whole() }})
    ),

    known as {{ once() }} (
        select
            snapshots.snapshot_id,
            matches.selector_key as match_key,
            matches.record_id,
            matches.visit_id,
            matches.concept_id,
            matches.start_date,
            case
                when matches.end_date > snapshots.as_of_date then snapshots.as_of_date
                else matches.end_date
            end as end_date,
            rules.first_only,
            case when not matches.has_limits then true else (
                {{ within_person_limits('matches', 'snapshots') }}
                and (rules.min_value is null or matches.value_as_number >= rules.min_value)
                and (rules.max_value is null or matches.value_as_number <= rules.max_value)
                and (rules.above_value is null or matches.value_as_number > rules.above_value)
                and (rules.below_value is null or matches.value_as_number < rules.below_value)
                and (rules.min_range_low is null or matches.range_low >= rules.min_range_low)
                and (rules.max_range_low is null or matches.range_low <= rules.max_range_low)
                and (rules.above_range_high is null or matches.range_high > rules.above_range_high)
                and (
                    rules.above_times_normal is null
                    or matches.value_as_number / nullif(matches.range_high, 0) > rules.above_times_normal
                )
                and (
                    rules.unit_concept_ids is null
                    or {{ is_listed('matches.unit_concept_id', 'rules.unit_concept_ids') }}
                )
                and (
                    rules.value_concept_ids is null
                    or {{ is_listed('matches.value_as_concept_id', 'rules.value_concept_ids') }}
                )
            ) end as is_within_limits
        from matches
        inner join {{ snapshots }} as snapshots
            on
                matches.person_id = snapshots.person_id
                and matches.database_id = snapshots.database_id
                and matches.start_date <= snapshots.as_of_date
        inner join selectors as rules
            on matches.selector_key = rules.rule_key
        {# A rule with both kinds of set was matched on the standard one above. #}
        left join selector_sources as sources
            on
                matches.selector_key = sources.selector_key
                and matches.source_concept_id = sources.concept_id
                and matches.database_id = sources.database_id
        where not rules.has_two_sets or sources.concept_id is not null
    ),

    firsts as (
        select * from known
        where first_only
        qualify row_number() over (
            partition by snapshot_id, match_key
            order by start_date, record_id nulls last, end_date nulls last, is_within_limits nulls last
        ) = 1
    )

    select snapshot_id, match_key, record_id, visit_id, concept_id, start_date, end_date
    from (
        select * from known
        where not first_only
        union all
        select * from firsts
    )
    where is_within_limits
{%- endmacro %}

{# Those that some rule takes with no concept set. As constants, they spare a scan of all the others. #}
{% macro domains_taken_whole() -%}
    {%- set query -%}
        select distinct domain from {{ ref('int_cohort_rules') }}
        where concept_set_id is null and source_concept_set_id is null and domain in ({{ event_domains() }})
    {%- endset -%}
    {%- if execute and flags.WHICH in ('build', 'run') and model.resource_type == 'model' -%}
        '{{ run_query(query).columns[0].values() | join("', '") }}'
    {%- else -%}
        {{ event_domains() }}
    {%- endif -%}
{%- endmacro %}

{% macro within_person_limits(record, person) -%}
    (rules.min_age is null or year({{ record }}.start_date) - {{ person }}.year_of_birth >= rules.min_age)
    and (rules.max_age is null or year({{ record }}.start_date) - {{ person }}.year_of_birth <= rules.max_age)
    and (rules.first_date is null or {{ record }}.start_date >= rules.first_date)
    and (rules.last_date is null or {{ record }}.start_date <= rules.last_date)
    and (
        rules.gender_concept_ids is null
        or {{ is_listed(person ~ '.gender_concept_id', 'rules.gender_concept_ids') }}
    )
{%- endmacro %}
