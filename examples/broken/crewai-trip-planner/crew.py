from crewai import Agent, Crew, Task
from crewai.project import CrewBase, agent, crew, task


@CrewBase
class TripPlanner:
    @agent
    def scout(self):
        return Agent(config=self.agents_config["scout"])

    @agent
    def planner(self):
        return Agent(config=self.agents_config["planner"])

    @task
    def find_sights(self):
        return Task(config=self.tasks_config["find_sights"])

    @task
    def plan_days(self):
        return Task(config=self.tasks_config["plan_days"])

    @crew
    def crew(self):
        return Crew(agents=self.agents, tasks=self.tasks)


if __name__ == "__main__":
    TripPlanner().crew().kickoff(inputs={"city": "Porto"})
