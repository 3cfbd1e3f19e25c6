import json

from shop import PROMPT, SCHEMA, TOOL, run

messages = [{"role": "user", "content": PROMPT}]
tools = [{"type": "function", "function": {**TOOL, "parameters": SCHEMA}}]
while True:
    message = client.chat.completions.create(model="test-model", messages=messages, tools=tools).choices[0].message
    if not message.tool_calls:
        break
    messages.append(message)
    for call in message.tool_calls:
        result = run(call.function.name, **json.loads(call.function.arguments))
        messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
print(message.content)
