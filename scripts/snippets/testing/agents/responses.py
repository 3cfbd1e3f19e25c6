import json

from shop import PROMPT, SCHEMA, TOOL, run

tools = [{"type": "function", **TOOL, "parameters": SCHEMA}]
response = client.responses.create(model="test-model", input=PROMPT, tools=tools)
while calls := [item for item in response.output if item.type == "function_call"]:
    results = [
        {"type": "function_call_output", "call_id": call.call_id, "output": run(call.name, **json.loads(call.arguments))}
        for call in calls
    ]
    response = client.responses.create(model="test-model", input=results, tools=tools, previous_response_id=response.id)
print(response.output_text)
