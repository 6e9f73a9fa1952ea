macros:
  - name: ask_python
    description: Has the Python package do something, and stops the command if it refuses.
  - {name: days_between, description: "Days from the first date to the last, as a whole number."}
  - {name: explode, description: "In a select list, one row for each element of a list."}
  - {name: from_hex, description: The whole number that hexadecimal text spells.}
  - {name: joined_text, description: "An aggregate: the texts in order, separated by semicolons."}
  - {name: matches_pattern, description: Whether a regular expression matches part of a text.}
  - name: once
    description: "In `name as once() (...)`, marks a CTE that must be computed only once."
  - {name: rounded, description: "A number rounded to so many decimals, alike on every engine."}
  - {name: text_literal, description: "Any text as a SQL string, whatever quotes it holds."}
  - name: this_pass
    description: A relation's rows for the databases that a `by_database` model is now building.
  - {name: unique_number, description: "A whole number from 1 for each row, with few gaps."}
