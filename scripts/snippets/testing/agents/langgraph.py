from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from shop import PROMPT, get_order

graph = StateGraph(MessagesState)
graph.add_node("agent", lambda state: {"messages": [model.bind_tools([get_order]).invoke(state["messages"])]})
graph.add_node("tools", ToolNode([get_order]))
graph.add_edge(START, "agent")
graph.add_conditional_edges("agent", tools_condition)
graph.add_edge("tools", "agent")
print(graph.compile().invoke({"messages": [("user", PROMPT)]})["messages"][-1].text)
