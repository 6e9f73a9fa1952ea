macros:
  - name: check_invocation
    description: Runs first, and refuses slips that would otherwise give wrong results in silence.
  - {name: number_setting, description: "A var as a column, checked to be a number in range."}
  - {name: flag_setting, description: "A var as a column, checked to be true or false."}
  - {name: date_setting, description: "A var as a column, checked to be a date or null."}
  - {name: listed_setting, description: "A var that lists whole numbers, as rows."}
  - name: list_problems
    description: The rows of each CTE that have a `fault`, as messages that stop the build.
  - {name: stop_on_problems, description: A post-hook that stops the build with a model's messages.}
  - name: lacks
    description: Whether a relation has no row in which the named columns equal the given values.
  - name: unselected_ancestors
    description: The models or seeds that some nodes are built from, and that the command leaves out.
