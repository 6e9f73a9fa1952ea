{% materialization table, adapter='phenorisk_spark', supported_languages=['sql', 'python'] %}
    {{ return(store_on_spark('table')) }}
{% endmaterialization %}

{% materialization one_step_table, adapter='phenorisk_spark' %}
    {{ return(store_on_spark('table')) }}
{% endmaterialization %}

{# The sources last only as long as the session, so no stored view can read them. #}
{% materialization one_step_view, adapter='phenorisk_spark' %}
    {{ return(store_on_spark('table' if model.sources else 'view')) }}
{% endmaterialization %}

{% materialization seed, adapter='phenorisk_spark' %}
    {% do store_result('agate_table', response='OK') %}
    {{ return(store_on_spark('table')) }}
{% endmaterialization %}

{% macro store_on_spark(type) %}
    {%- set target = this.incorporate(type=type) -%}
    {{ run_hooks(pre_hooks) }}
    {% if model.language == 'sql' and config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(compiled_code) %}
    {% endif %}
    {% do adapter.store(target, model, load_cached_relation(this)) %}
    {% do store_raw_result('main', message='OK', code='OK', rows_affected=none) %}
    {{ run_hooks(post_hooks) }}
    {{ return({'relations': [target]}) }}
{% endmacro %}
