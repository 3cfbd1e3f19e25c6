from shop import PROMPT, SCHEMA, TOOL, run

messages = [{"role": "user", "content": PROMPT}]
tools = [{**TOOL, "input_schema": SCHEMA}]
while True:
    reply = client.messages.create(model="test-model", max_tokens=1024, messages=messages, tools=tools)
    results = [
        {"type": "tool_result", "tool_use_id": block.id, "content": run(block.name, **block.input)}
        for block in reply.content
        if block.type == "tool_use"
    ]
    if not results:
        break
    messages += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]
print(reply.content[0].text)
