export const WEATHER = {
  name: "get_weather",
  description: 'The weather in a city, such as Zürich; "now" by default',
  parameters: {
    type: "object",
    properties: { city: { type: "string" }, days: { type: "integer", minimum: 1 } },
    required: ["city"],
  },
};

export const EMAIL = {
  name: "send_email",
  description: "Sends a message",
  parameters: { type: "object", properties: { to: { type: "string" } }, additionalProperties: false },
};

export const TOOLS = [WEATHER, EMAIL];
