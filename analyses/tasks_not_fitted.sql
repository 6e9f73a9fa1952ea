-- Which tasks have no figure, and where did their people go?
select distinct
    performance.database_id,
    performance.task_id,
    performance.status,
    attrition.step,
    attrition.description,
    attrition.n_people
from {{ ref('model_performance') }} as performance
inner join {{ ref('attrition') }} as attrition
    on performance.database_id = attrition.database_id and performance.task_id = attrition.task_id
where performance.status != 'ok'
order by performance.database_id, performance.task_id, attrition.step
