id: POLICY003
name: step-limit-over-policy
severity: warn
for: agent
when: react.maxSteps > `20`
at: react.maxSteps
message: "agent `{name}` may take {react.maxSteps} steps, and the limit is 20"
fix: "set `{react.setting || 'react.maxSteps'}` to 20 or less"
docs: |
  A tool loop may take more steps than the team allows.

  A framework's default counts too, because the run pays for those steps all the same.
