research:
  description: List the five main developments in {topic}.
  expected_output: Five bullet points, each with its source.
  agent: researcher

write:
  description: Write the issue for {audience}.
  expected_output: At most 300 words of Markdown.
  agent: editor
  context: [research]
  output_file: issue.md
