{# Whether the rules attached to each anchor record hold, by step.

   `anchors` has snapshot_id, anchor_key, start_date, end_date and visit_id; its rules lie at `level` of
   nesting. An anchor outside every observation period gets no row. #}
{% macro judge_records(anchors, level) -%}
    {%- set anchor = 'snapshot_id, anchor_key, start_date, end_date, visit_id' -%}
    with counted_records as (
        select records.*
        from {{ records_at(level) }} as records
        inner join (
            select distinct match_key from rules
            where nesting = {{ level }} and anchor_key is not null
        ) as wanted
            on records.match_key = wanted.match_key
    ),

    distinct_anchors as (
        select distinct {{ anchor }} from {{ anchors }}
    ),

    {# Counting distinct values costs three times as much, and few rules ask for it. #}
    counts as (
        select {{ anchor }}, rule_key, count(case when is_match then 1 end) as n_matches
        from ({{ anchor_pairs('rules.distinct_by is null') }})
        group by all
        union all
        select {{ anchor }}, rule_key, count(distinct case when is_match then counted_value end) as n_matches
        from ({{ anchor_pairs('rules.distinct_by is not null') }})
        group by all
    ),

    verdicts as {{ once() }} (
        select
            counts.snapshot_id,
            counts.anchor_key,
            counts.start_date,
            counts.end_date,
            counts.visit_id,
            rules.step,
            rules.group_key,
            rules.group_depth,
            counts.n_matches between rules.min_count and rules.max_count as holds
        from counts
        inner join rules
            on counts.rule_key = rules.rule_key
    ),

    verdicts_{{ max_group_depth() }} as (
        select * from verdicts
        where group_depth = {{ max_group_depth() }}
    ){% for depth in range(max_group_depth() - 1, -1, -1) %},

    {# Each group's members fold into one verdict, a level further out. #}
    verdicts_{{ depth }} as (
        select * from verdicts
        where group_depth = {{ depth }}
        union all
        select
            members.snapshot_id,
            members.anchor_key,
            members.start_date,
            members.end_date,
            members.visit_id,
            rules.step,
            rules.group_key,
            rules.group_depth,
            count_if(members.holds) between rules.min_count and rules.max_count as holds
        from verdicts_{{ depth + 1 }} as members
        inner join rules
            on members.group_key = rules.rule_key
        group by 1, 2, 3, 4, 5, 6, 7, 8, rules.rule_key, rules.min_count, rules.max_count
    ){% endfor %}

    select
        {{ anchor }},
        bool_and(holds or step != 'qualify') as qualifies,
        bool_and(holds) as all_hold
    from verdicts_0
    group by all
{%- endmacro %}

{# Each anchor and rule that meets `condition`, beside each record in its window. #}
{% macro anchor_pairs(condition) -%}
    with tests as (
        select
            anchors.*,
            rules.rule_key,
            rules.match_key,
            {{ window_bound('start', 'from') }} as earliest_start,
            {{ window_bound('start', 'to') }} as latest_start,
            {{ window_bound('end', 'from') }} as earliest_end,
            {{ window_bound('end', 'to') }} as latest_end,
            case when rules.ignore_observation then date '0001-01-01' else periods.period_start end as seen_from,
            case when rules.ignore_observation then date '9999-12-31' else periods.period_end end as seen_to,
            rules.has_end_window,
            rules.same_visit,
            rules.distinct_by,
            rules.domain = 'person' and {{ within_person_limits('anchors', 'periods') }} as is_person_match
        from distinct_anchors as anchors
        inner join rules
            on anchors.anchor_key = rules.anchor_key
        inner join periods
            on
                anchors.snapshot_id = periods.snapshot_id
                and anchors.start_date between periods.period_start and periods.period_end
        where rules.domain != 'group' and {{ condition }}
    )

    select
        tests.*,
        case tests.distinct_by
            when 'concept' then candidates.concept_id
            when 'visit' then candidates.visit_id
            when 'start_date' then {{ days_between('tests.start_date', 'candidates.start_date') }}
        end as counted_value,
        tests.is_person_match or (
            candidates.start_date between tests.seen_from and tests.seen_to
            and (not tests.has_end_window or candidates.end_date between tests.earliest_end and tests.latest_end)
            and (not tests.same_visit or candidates.visit_id = tests.visit_id)
        ) as is_match
    from tests
    left join counted_records as candidates
        on
            tests.snapshot_id = candidates.snapshot_id
            and tests.match_key = candidates.match_key
            and candidates.start_date between tests.earliest_start and tests.latest_start
{%- endmacro %}

{# An open window stops at the edge of the observation period, unless the rule ignores it. #}
{% macro window_bound(side, edge) -%}
    case
        when rules.{{ side }}_{{ edge }}_day is not null
            then rules.{{ side }}_{{ edge }}_day + case
                when rules.{{ side }}_counts_from = 'end' then anchors.end_date
                else anchors.start_date
            end
        when rules.ignore_observation then date '{{ "0001-01-01" if edge == "from" else "9999-12-31" }}'
        else periods.period_{{ "start" if edge == "from" else "end" }}
    end
{%- endmacro %}

{% macro same_anchor(left, right) -%}
    {{ left }}.snapshot_id = {{ right }}.snapshot_id
    and {{ left }}.anchor_key = {{ right }}.anchor_key
    and {{ left }}.start_date = {{ right }}.start_date
    and {{ left }}.end_date is not distinct from {{ right }}.end_date
    and {{ left }}.visit_id is not distinct from {{ right }}.visit_id
{%- endmacro %}

{# The records of the rules at one level that have rules of their own, where those hold. #}
{% macro accepted_records(level) -%}
    with attached as (
        select records.*, rules.rule_key as anchor_key, rules.match_key as accepted_key
        from records
        inner join rules
            on records.match_key = rules.selector_key
        where rules.nesting = {{ level }} and rules.has_rules
    ),

    judged as (
        {{ judge_records('attached', level + 1) }}
    )

    select
        attached.snapshot_id,
        attached.accepted_key as match_key,
        attached.record_id,
        attached.visit_id,
        attached.concept_id,
        attached.start_date,
        attached.end_date
    from attached
    inner join judged
        on {{ same_anchor('attached', 'judged') }}
    where judged.all_hold
{%- endmacro %}
