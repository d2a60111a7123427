a router that always goes back:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start(«'again'»)
        def begin(self):
            pass
        @router(begin)
        def pick(self):
            return 'again'
    Work().kickoff()
  level: error
a counted retry:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start('again')
        def begin(self):
            self.state.count += 1
        @router(begin)
        def pick(self):
            return 'again' if self.state.count < 3 else 'done'
    Work().kickoff()
