import type { Response, ResponseInput } from "openai/resources/responses/responses";
import { PROMPT, run, SCHEMA, TOOL } from "./shop.js";

const tools = [{ type: "function" as const, ...TOOL, parameters: SCHEMA, strict: false }];
let input: string | ResponseInput = PROMPT;
let response: Response | undefined;
while (input.length > 0) {
  response = await client.responses.create({
    model: "test-model",
    input,
    tools,
    previous_response_id: response?.id,
  });
  input = response.output
    .filter((item) => item.type === "function_call")
    .map((call) => ({
      type: "function_call_output",
      call_id: call.call_id,
      output: run(call.name, JSON.parse(call.arguments)),
    }));
}
console.log(response?.output_text);
