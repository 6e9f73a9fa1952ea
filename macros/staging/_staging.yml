macros:
  - name: definitions
    description: >
      A seed's rows, with those of saved models in place of any with the same id. Models read a seed
      through this, and not by `ref`, if saved models can replace it.
  - name: append_rows
    description: A seed's definitions, then the rows of a CTE that has only some of its columns.
  - {name: host_model_names, description: The host project's models that `cdm_models` lists.}
  - {name: after_host_models, description: Makes a model wait until those are mounted as the CDM.}
  - {name: mount_host_models, description: "Checks those models, and makes them the `omop` sources."}
