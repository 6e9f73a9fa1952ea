with steps as (
    select
        *,
        n_people_screened - n_cases_found as n_false,
        n_people - n_outcomes as n_others,
        n_people - n_people_screened as n_spared,
        n_outcomes - n_cases_found as n_missed,
        coalesce(threshold, 0) / nullif(1 - coalesce(threshold, 0), 0) as harm
    from ({{ assessed('thresholds') }}) as listed
),

benefits as (
    select
        *,
        (n_cases_found - harm * n_false) / n_people as net_benefit,
        (n_cases_found + harm * harm * n_false) / n_people as mean_square
    from steps
),

thresholds as (
    select
        database_id,
        task_id,
        design_id,
        subgroup,
        threshold,
        n_people,
        n_outcomes,
        {{ screening_rates('benefits') }},
        n_cases_found / n_people_screened as ppv,
        1 - n_missed / nullif(n_spared, 0) as npv,
        2 * n_cases_found / (n_people_screened + n_outcomes) as f1,
        n_cases_found / n_outcomes / nullif(n_false / n_others, 0) as likelihood_ratio_positive,
        n_missed / n_outcomes / nullif(1 - n_false / n_others, 0) as likelihood_ratio_negative,
        net_benefit,
        (n_outcomes - harm * n_others) / n_people as net_benefit_all,
        net_benefit - 1.959964 * sqrt((mean_square - power(net_benefit, 2)) / n_people)
            as net_benefit_lower,
        net_benefit + 1.959964 * sqrt((mean_square - power(net_benefit, 2)) / n_people)
            as net_benefit_upper,
        {{ share_interval('sensitivity', 'n_cases_found', 'n_outcomes') }},
        {{ share_interval('specificity', 'n_others - n_false', 'n_others') }},
        {{ share_interval('ppv', 'n_cases_found', 'n_people_screened') }},
        {{ share_interval('npv', 'n_spared - n_missed', 'n_spared') }}
    from benefits
)

{{ with_database('thresholds') }}
