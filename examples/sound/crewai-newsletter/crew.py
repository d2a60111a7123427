from crewai import LLM, Agent, Crew, Task, tools
from crewai.project import CrewBase, agent, crew, llm, task, tool


@tools.tool("Search the archive")
def search(query: str) -> str:
    """Find past articles about a subject."""
    return f"No article mentions {query} yet."


@CrewBase
class Newsletter:
    @llm
    def small_model(self):
        return LLM(model="gpt-6-luna", max_tokens=800)

    @tool
    def search_archive(self):
        return search

    @agent
    def researcher(self):
        return Agent(config=self.agents_config["researcher"])

    @agent
    def editor(self):
        return Agent(config=self.agents_config["editor"])

    @task
    def research(self):
        return Task(config=self.tasks_config["research"])

    @task
    def write(self):
        return Task(config=self.tasks_config["write"])

    @crew
    def crew(self):
        return Crew(agents=self.agents, tasks=self.tasks)


if __name__ == "__main__":
    Newsletter().crew().kickoff(inputs={"topic": "heat pumps", "audience": "installers"})
