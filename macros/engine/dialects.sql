{# What DuckDB and Spark spell differently. #}
{% macro on_spark() -%}
    {{ return(target.type == 'phenorisk_spark') }}
{%- endmacro %}

{% macro days_between(first, last) -%}
    {% if on_spark() %}cast(datediff({{ last }}, {{ first }}) as bigint)
    {%- else %}({{ last }} - {{ first }}){% endif %}
{%- endmacro %}

{% macro explode(list) -%}
    {{ 'explode' if on_spark() else 'unnest' }}({{ list }})
{%- endmacro %}

{% macro from_hex(text) -%}
    cast({{ ('conv(%s, 16, 10)' if on_spark() else "'0x' || %s") % text }} as bigint)
{%- endmacro %}

{% macro joined_text(text, order) -%}
    {% if on_spark() -%}
        listagg({{ text }}, '; ') within group (order by {{ order.split(',') | join(' nulls last,') }} nulls last)
    {%- else -%}
        string_agg({{ text }}, '; ' order by {{ order }})
    {%- endif %}
{%- endmacro %}

{% macro matches_pattern(text, pattern) -%}
    {{ 'rlike' if on_spark() else 'regexp_matches' }}({{ text }}, {{ pattern }})
{%- endmacro %}

{# Spark rounds a double's shortest decimal spelling, so some halves would go the other way. #}
{% macro rounded(value, digits) -%}
    {% if on_spark() %}round(({{ value }}) * 1e{{ digits }}) / 1e{{ digits }}
    {%- else %}round({{ value }}, {{ digits }}){% endif %}
{%- endmacro %}

{% macro text_literal(text) -%}
    {%- set escaped = text | string | replace("\\", "\\\\" if on_spark() else "\\") -%}
    {{ return("'" ~ escaped | replace("'", "\\'" if on_spark() else "''") ~ "'") }}
{%- endmacro %}

{% macro unique_number(keys) -%}
    {% if on_spark() -%}
        {#- Numbering in one order would put every row on one executor. -#}
        {%- set bucket = 'pmod(xxhash64(' ~ keys ~ '), 1024)' -%}
        cast(row_number() over (partition by {{ bucket }} order by {{ keys }}) * 1024 + {{ bucket }} as integer)
    {%- else -%}
        cast(row_number() over (order by {{ keys }}) as integer)
    {%- endif %}
{%- endmacro %}
