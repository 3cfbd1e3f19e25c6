PROMPT = "Where is order ord_7K2M9?"
TOOL = {"name": "get_order", "description": "Look up an order"}
SCHEMA = {"type": "object", "properties": {"order_id": {"type": "string"}}, "required": ["order_id"]}


def run(name: str, order_id: str) -> str:
    print(name, order_id)
    return "shipped" if order_id == "ord_7K2M9" else "Error: no such order"


def get_order(order_id: str) -> str:
    """Look up an order"""
    return run("get_order", order_id)
