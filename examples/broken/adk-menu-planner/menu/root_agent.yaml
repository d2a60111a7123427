name: menu_planner
agent_class: SequentialAgent
sub_agents:
  - config_path: courses.yaml
  - config_path: shopping_list.yaml
