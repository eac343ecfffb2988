// Data for the sketches. A shape is a filled body and some lines, on a grid of 64 by 64.

export const PARCEL = {
  body: "M32 9l21 10v26L32 55 11 45V19z",
  lines: "M11 19l21 10 21-10M32 29v26M21 14l21 10v8",
};

/** The first whose words match is drawn. */
export const SHAPES = [
  {
    words: /\b(jacket|coat|parka|blazer|hoodie|robe)s?\b/i,
    body: "M24 15q-1-9 8-9t8 9l7 3q3 1 4 6l5 26-6 1-5-21v27H19V30l-5 21-6-1 5-26q1-5 4-6z",
    lines: "M24 15l8 7 8-7M32 22v35M27 14q5-6 10 0M23 46l3-6M41 46l-3-6M19 53h26",
  },
  {
    words: /\b(sweater|sweatshirt|cardigan|pajama|pullover)s?\b/i,
    body: "M25 10q7 6 14 0l8 3q3 1 4 6l5 28-6 1-5-22v28H19V26l-5 22-6-1 5-28q1-5 4-6z",
    lines: "M22 11q10 11 20 0M19 49h26M9 43l6 1M55 43l-6 1",
  },
  {
    words: /\b(shirt|tee|top|blouse|bodysuit)s?\b/i,
    body: "M24 11q8 7 16 0l10 4 9 12-8 6-5-6v27H18V27l-5 6-8-6 9-12z",
    lines: "M21 12q11 12 22 0M18 50h28M18 27v-5M46 27v-5",
  },
  {
    words: /\bboots?\b/i,
    body: "M12 10h21l1 17q2 6 13 9 11 3 11 11v6H28l-3-2v2H11q-2-13 1-23z",
    lines: "M10 47h48M12 16h21M28 23h6M29 29l6-2M33 34l4-3M46 36q-3 4-2 11",
  },
  {
    words: /\b(shoe|sneaker|trainer|loafer|slipper|flat|sandal|heel)s?\b/i,
    body: "M7 21q7 8 15 1l4-3q9 11 21 14 13 2 13 10v4H5q-2-13 2-26z",
    lines: "M4 42h56M30 24l-4 4M35 28l-4 4M40 31l-3 3M50 34q-3 3-2 8M5 31q8 1 9 11",
  },
  {
    words: /\b(dress|dresses|gowns?|skirts?|aprons?)\b/i,
    body: "M23 7h4q5 9 10 0h4q-1 7 2 11l-4 9 13 27q-20 7-40 0l13-27-4-9q3-4 2-11z",
    lines: "M25 27h14M24 30h16M27 35l-4 21M37 35l4 21M32 37v20",
  },
  {
    words: /\b(pants|jeans|leggings|joggers|trousers)\b/i,
    body: "M20 7h24l4 50H36l-4-32-4 32H16z",
    lines: "M20 12h24M32 12v9M26 12q0 6-7 6M38 12q0 6 7 6M16 53h12M36 53h12",
  },
  {
    words: /\b(shorts|trunks)\b/i,
    body: "M16 15h32l6 32-18 3-4-17-4 17-18-3z",
    lines: "M15 20h34M32 20l-3 7M32 20l3 7M11 43l18 3M53 43l-18 3",
  },
  {
    words: /\b(hat|cap|beanie)s?\b/i,
    body: "M13 39q0-23 19-23t19 23h2v11H11V39zM32 8a4 4 0 1 0 .1 0z",
    lines: "M13 39h38M18 42v5M25 42v5M32 42v5M39 42v5M46 42v5",
  },
  {
    words: /\b(backpack|daypack|rucksack|suitcase)s?\b/i,
    body: "M15 28q0-16 17-16t17 16v24q0 5-5 5H20q-5 0-5-5z",
    lines: "M27 12q0-6 5-6t5 6M22 38h20v13H22zM22 43h20M21 27q1-9 11-9t11 9",
  },
  {
    words: /\b(?<!sleeping )(bags?|totes?|handbags?|clutch(es)?|purses?)\b/i,
    body: "M13 24h38l3 27q0 4-4 4H14q-4 0-4-4z",
    lines: "M23 32V19q0-10 9-10t9 10v13M11 47h42",
  },
  {
    words: /\b(watch(es)?|trackers?)\b/i,
    body: "M25 5h14l2 15a15 15 0 0 1 0 24l-2 15H25l-2-15a15 15 0 0 1 0-24z",
    lines: "M32 21a11 11 0 1 0 .1 0M32 25v7l5 3M48 30v4",
  },
  {
    words: /\b(ring|wedding band)s?\b/i,
    body: "M32 21a18 18 0 1 0 .1 0zM32 26a13 13 0 1 1-.1 0zM27 7h10l4 5-9 9-9-9z",
    lines: "M23 12h18M29 12l3 9 3-9",
  },
  {
    words: /\b(pendant|necklace)s?\b/i,
    body: "M32 35q9 9 9 14a9 9 0 0 1-18 0q0-5 9-14z",
    lines: "M13 7q1 19 19 28Q50 26 51 7M28 48q0 5 4 5",
  },
  {
    words: /\b(headphone|earbud|headset)s?\b/i,
    body: "M9 40v-8a23 23 0 0 1 46 0v8q2 14-11 14h-2V34h8v-2a18 18 0 0 0-36 0v2h8v20h-2Q7 54 9 40z",
    lines: "M17 34v20M47 34v20",
  },
  {
    words: /\b(mug|cup|kettle)s?\b/i,
    body: "M11 17h33v5h3a11 11 0 0 1 0 22h-3q0 10-10 10H21q-10 0-10-10zM44 27v12h3a6 6 0 0 0 0-12z",
    lines: "M11 22h33M22 6q3 3 0 6M33 6q3 3 0 6",
  },
  {
    words: /\b(bottle|flask)s?\b/i,
    body: "M27 6h10v9q7 3 7 10v29q0 4-4 4H24q-4 0-4-4V25q0-7 7-10z",
    lines: "M27 13h10M20 51h24M25 27v17",
  },
  {
    words: /\b(lamp|lantern)s?\b/i,
    body: "M22 8h20l8 25H34v18q9 1 9 6H21q0-5 9-6V33H14z",
    lines: "M16 28h32M42 33v8",
  },
  {
    words: /\bsocks?\b/i,
    body: "M17 6h20v25l13 11q6 6 1 12t-12 2L21 43q-4-3-4-8z",
    lines: "M17 13h20M17 17h20M17 31q10 1 9 15M47 40q-9 4-11 13",
  },
  {
    words: /\b(sun)?glasses\b/i,
    body: "M5 26h54v4q0 14-13 14-10 0-11-13h-6q-1 13-11 13Q5 44 5 30z",
    lines: "M5 26l9-11h4M59 26l-9-11h-4M12 32l4 6M42 32l4 6",
  },
  {
    words: /\bwallets?\b/i,
    body: "M13 16h38q4 0 4 4v24q0 4-4 4H13q-4 0-4-4V20q0-4 4-4z",
    lines: "M9 21h46M55 29H44a5 5 0 0 0 0 10h11M45 34h1",
  },
  {
    words: /\b(blanket|towel|sheet|scarf|scarves|pillow)s?\b/i,
    body: "M16 16h37v11h2v11h2v11H13a5 5 0 0 1 1-11 5 5 0 0 1 1-11 5 5 0 0 1 1-11z",
    lines: "M15 27h38M14 38h41M19 22h34M18 33h37M17 44h40",
  },
  { words: /\btents?\b/i, body: "M32 13l27 38H5z", lines: "M29 8l3 5 3-5M22 51l10-21 10 21" },
];

export const COLORS = {
  "forest green": "#2f5d43",
  "sage green": "#9db39a",
  "mint green": "#a5dcc3",
  "light blue": "#a3c4e4",
  "sky blue": "#8cc0e8",
  "rose gold": "#dba494",
  beige: "#d9c7a8",
  black: "#34363c",
  blue: "#3f72c4",
  brown: "#7d5438",
  burgundy: "#7f2a40",
  camel: "#c19a6b",
  charcoal: "#50555e",
  cognac: "#a35a2c",
  coral: "#f08070",
  cream: "#efe4cb",
  emerald: "#1f8a62",
  gold: "#d7ac48",
  gray: "#989da6",
  green: "#43915c",
  grey: "#989da6",
  indigo: "#414a8f",
  ivory: "#f3ecda",
  khaki: "#bcab82",
  lavender: "#bba9dd",
  navy: "#2b3f6b",
  olive: "#74793f",
  orange: "#eb8435",
  pink: "#efa1b8",
  purple: "#7d55b0",
  red: "#cf4040",
  rust: "#b5562f",
  sand: "#d8c39a",
  silver: "#bfc4cc",
  tan: "#c9a479",
  taupe: "#9c8d7e",
  teal: "#238a8d",
  terracotta: "#c5694a",
  turquoise: "#45bfbb",
  white: "#fbfbf9",
  yellow: "#ecc23f",
};
