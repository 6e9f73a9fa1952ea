{# What follows from sending `n_people_screened` for a test and finding `n_cases_found`. #}
{% macro screening_rates(counts) -%}
    {{ counts }}.n_people_screened,
    {{ counts }}.n_cases_found,
    {{ counts }}.n_cases_found / nullif({{ counts }}.n_outcomes, 0) as sensitivity,
    1 - ({{ counts }}.n_people_screened - {{ counts }}.n_cases_found)
    / nullif({{ counts }}.n_people - {{ counts }}.n_outcomes, 0) as specificity,
    {{ counts }}.n_people_screened / nullif({{ counts }}.n_people, 0) as share_screened,
    {{ counts }}.n_people_screened / nullif({{ counts }}.n_cases_found, 0) as tests_per_case
{%- endmacro %}
