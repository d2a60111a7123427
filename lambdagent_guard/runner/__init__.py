"""`lambdagent run`: reads a job, and runs it under the guard in a process of its own."""
