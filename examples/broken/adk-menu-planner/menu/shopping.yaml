name: shopping
model: gemini-3.5-flash
instruction: "List what to buy for: {dish}"
