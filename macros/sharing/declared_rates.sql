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
        {{ return(dict(rule, sql=rate('(%s)' % rule.part, 'nullif(%s, 0)' % rule.whole, rule.get('bound'), rule.get('weights', [1, 1])))) }}
    {%- endif -%}
    {{ return(rule) }}
{%- endmacro %}

{# `part` over `whole`, or an end of its 95% Wilson interval. `$rounding` is how far a shared count
   can be from the exact one, and the interval allows for it. Weighted counts hold less information:
   `weights` says how many of the part, and of the rest, are worth one person. #}
{% macro rate(part, whole, bound, weights) -%}
    {%- if bound -%}
        {%- set sign = '-' if bound == 'lower' else '+' -%}
        {%- set moved = 'greatest(least(%s %s $rounding * round(greatest(%s)), %s), 0)' % (part, sign, weights | join(', '), whole) -%}
        {%- set z2 = '(3.841459e0 * (%s + (%s - %s) * %s / %s))' % (weights[0], weights[1], weights[0], moved, whole) -%}
        case when {{ part }} / {{ whole }} is not null then greatest(least(
            ({{ moved }} + {{ z2 }} / 2 {{ sign }} sqrt({{ z2 }} * ({{ moved }} * (1 - {{ moved }} / {{ whole }}) + {{ z2 }} / 4))) / ({{ whole }} + {{ z2 }}),
            1
        ), 0) end
    {%- else -%}
        {{ part }} / {{ whole }}
    {%- endif -%}
{%- endmacro %}
