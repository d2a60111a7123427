find_sights:
  description: List ten sights in {city}.
  expected_output: Ten bullet points with opening hours.
  agent: scout

plan_days:
  description: Plan {days} days around the sights.
  expected_output: One paragraph for each day.
  agent: planer
  context: [find_sights]
