select
    '{{ invocation_id }}' as run_id,
    {{ is_selected_with_ancestors('model.phenorisk.published') }} as is_whole,
    {{ parent_declarations('model.phenorisk.published') }} as declarations
