export const PROMPT = "Where is order ord_7K2M9?";
export const TOOL = { name: "get_order", description: "Look up an order" };
export const SCHEMA = {
  type: "object" as const,
  properties: { order_id: { type: "string" as const } },
  required: ["order_id"],
};

export function run(name: string, input: unknown): string {
  const { order_id } = input as { order_id: string };
  console.log(name, order_id);
  return order_id === "ord_7K2M9" ? "shipped" : "Error: no such order";
}
