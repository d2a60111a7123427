a label that nobody returns:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start()
        def begin(self):
            pass
        @router(begin)
        def pick(self):
            return 'refund'
        @listen(«'refunds'»)
        def answer(self):
            pass
    Work().kickoff()
  level: warn
  message: "did you mean `refund`"
only a router's result is a label:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start()
        def begin(self):
            return 'go'
        @listen(«'go'»)
        def answer(self):
            pass
    Work().kickoff()
  level: warn
a label after a caught exception:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start()
        def begin(self):
            pass
        def check(self):
            try:
                int(self.state.id)
            except ValueError:
                return 'bad'
            return 'good'
        @router(begin)
        def pick(self):
            if self.check() != 'good':
                return 'mend'
        @listen('mend')
        def answer(self):
            pass
    Work().kickoff()
a label that is computed:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start()
        def begin(self):
            pass
        @router(begin)
        def pick(self):
            return self.state.id
        @listen('x')
        def answer(self):
            pass
    Work().kickoff()
a join of exclusive branches:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start()
        def begin(self):
            pass
        @router(begin)
        def pick(self):
            return 'a' if self.state.count else 'b'
        @listen('a')
        def left(self):
            pass
        @listen('b')
        def right(self):
            pass
        @listen(and_(«left», right))
        def join(self):
            pass
    Work().kickoff()
  level: warn
in a declared flow:
  flow.yaml: |
    schema: crewai.flow/v1
    name: Work
    methods:
      begin:
        start: true
        do: {call: expression, expr: '1'}
      end:
        listen: «begn»
        do: {call: expression, expr: '2'}
  level: warn
