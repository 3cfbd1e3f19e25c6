/** The customers and orders of a made-up shop for home and kitchen goods. Amounts are in euros. */

export const CUSTOMERS = (
  [
    ["CUS-2741", "Nadia Moreau", "nadia.moreau@atlas.example", "Lyon"],
    ["CUS-3058", "Kofi Mensah", "k.mensah@harbour.example", "Rotterdam"],
    ["CUS-3392", "Ingrid Solberg", "ingrid@solberg-design.example", "Bergen"],
    ["CUS-4176", "Mateo Ferrer", "mferrer82@correo.example", "Valencia"],
    ["CUS-4820", "Priya Raman", "priya.raman@lumen.example", "Dublin"],
    ["CUS-5509", "Yusuf Demir", "ydemir@postbox.example", "Cologne"],
    // Two share a first name, so that a search can be ambiguous.
    ["CUS-6234", "Daniel Novak", "novak.d@brightline.example", "Vienna"],
    ["CUS-7615", "Daniel Okafor", "dan.okafor@fieldwork.example", "Ghent"],
  ] as const
).map(([customer_id, name, email, city]) => ({ customer_id, name, email, city }));

/** Newest first. */
export const ORDERS = (
  [
    ["ORD-58926", "CUS-5509", "2025-03-18", "Stand mixer", 429, "processing"],
    ["ORD-58471", "CUS-3058", "2025-03-17", "Linen tablecloth", 58, "processing"],
    ["ORD-57730", "CUS-7615", "2025-03-16", "Desk lamp", 74.5, "processing"],
    ["ORD-57204", "CUS-2741", "2025-03-14", "Cast-iron casserole", 139, "shipped"],
    ["ORD-56689", "CUS-4820", "2025-03-13", "Wool rug", 620, "shipped"],
    ["ORD-55917", "CUS-6234", "2025-03-11", "Chef's knife", 96, "shipped"],
    ["ORD-54362", "CUS-3392", "2025-03-04", "Oak dining table", 1240, "delivered"],
    ["ORD-53848", "CUS-4176", "2025-02-27", "Espresso machine", 900, "delivered"],
    ["ORD-52075", "CUS-3058", "2025-02-20", "Set of six glasses", 42, "delivered"],
    ["ORD-51593", "CUS-4820", "2025-02-12", "Electric kettle", 65, "cancelled"],
    ["ORD-49821", "CUS-2741", "2025-01-30", "Ceramic teapot", 34.9, "delivered"],
    ["ORD-48157", "CUS-5509", "2025-01-22", "Bath towels", 48, "delivered"],
    ["ORD-46730", "CUS-3392", "2025-01-09", "Wall mirror", 185, "refunded"],
    ["ORD-45284", "CUS-4176", "2024-12-16", "Coffee grinder", 119, "delivered"],
    ["ORD-43906", "CUS-6234", "2024-12-02", "Armchair", 780, "delivered"],
  ] as const
).map(([order_id, customer_id, placed, item, total, status]) => ({
  order_id,
  customer_id,
  placed,
  item,
  total,
  status,
}));

export type Customer = (typeof CUSTOMERS)[number];
export type Order = (typeof ORDERS)[number];

export const SHIPMENTS: Record<string, { tracking_number: string; expected: string }> = {
  "ORD-57204": { tracking_number: "PX740215583", expected: "2025-03-20" },
  "ORD-56689": { tracking_number: "PX738862041", expected: "2025-03-21" },
  "ORD-55917": { tracking_number: "PX731407729", expected: "2025-03-19" },
};
