{# A rate is written once, in its column's YAML. The table gets it from the exact counts, and the
   shared copy from the rounded ones. This adds the model's rates to `rows`. #}
{% macro with_rates(rows) -%}
    select
        *
        {%- for name, rule in declared_rules(model).items() if rule.shared_as in ('rate', 'smd', 'formula') -%}
        ,
        {{ rule.sql | replace('$rounding', '0') }} as {{ name }}
        {%- endfor %}
    from ({{ rows }}) as counted
{%- endmacro %}

{# Each column's `meta` and description, with the SQL of those that are worked out from others. #}
{% macro declared_rules(node) -%}
    {%- set rules = {} -%}
    {%- for name, column in (node.columns if execute else {}).items() -%}
        {%- do rules.update({name: dict(with_sql(column.config.meta), description=column.description)}) -%}
    {%- endfor -%}
    {{ return(rules) }}
{%- endmacro %}

{% macro with_sql(rule) -%}
    {%- if rule.get('except') -%}
        {{ return(dict(rule, **{'except': with_sql(rule['except'])})) }}
    {%- elif rule.get('shared_as') == 'smd' -%}
        {{ return(dict(rule, sql=smd(*rule.counts))) }}
    {%- elif rule.get('shared_as') == 'rate' -%}
        {{ return(dict(rule, sql=rate('(%s)' % rule.part, 'nullif(%s, 0)' % rule.whole, rule.get('bound')))) }}
    {%- endif -%}
    {{ return(rule) }}
{%- endmacro %}

{# `part` over `whole`, or an end of its 95% Wilson interval. `$rounding` is how far a shared count
   can be from the exact one, and the interval allows for it. #}
{% macro rate(part, whole, bound) -%}
    {%- if bound -%}
        {%- set sign = '-' if bound == 'lower' else '+' -%}
        {%- set moved = 'greatest(least(%s %s $rounding, %s), 0)' % (part, sign, whole) -%}
        case when {{ part }} / {{ whole }} is not null then greatest(least(
            ({{ moved }} + 1.920729e0 {{ sign }} 1.959964e0 * sqrt({{ moved }} * (1 - {{ moved }} / {{ whole }}) + 0.960365e0)) / ({{ whole }} + 3.841459e0),
            1
        ), 0) end
    {%- else -%}
        {{ part }} / {{ whole }}
    {%- endif -%}
{%- endmacro %}
