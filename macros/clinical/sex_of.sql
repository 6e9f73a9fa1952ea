{% macro sex_of(gender_concept_id) -%}
    case {{ gender_concept_id }} when 8507 then 'male' when 8532 then 'female' else 'unknown' end
{%- endmacro %}
