name: courses
agent_class: ParallelAgent
sub_agents:
  - config_path: starter.yaml
  - config_path: dessert.yaml
