from agents import Agent, Runner, function_tool
from shop import PROMPT, get_order

print(Runner.run_sync(Agent(name="Shop", tools=[function_tool(get_order)]), PROMPT).final_output)
