dq_rule_type: Copy_Column
kind: shape
description: Copies a column as it is at this step, so that a later step can change one of the two.
parameters:
  column: {type: column, description: The column to copy.}
  into: {type: text, description: The copy.}
message: "copies {{column}} into {{into}}"
examples:
  - params: {column: city, into: city_as_sent}
    pass: [{city: " paris"}, {city: null}]
    gives: [{city_as_sent: " paris"}, {city_as_sent: null}]
